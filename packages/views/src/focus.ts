/** A line of source. Anything with these two fields will do, such as an instruction. */
export interface Place {
  readonly file?: string;
  readonly line?: number;
}

export interface FocusListener {
  /** The marked line has changed. */
  mark(): void;
  /** A line was chosen in another view, so bring it into sight. */
  reveal?(place: Place): void;
}

/** The source line that every view marks: the one under the pointer, or else the one last chosen. */
export class Focus {
  private readonly listeners = new Set<FocusListener>();
  private hovered: Place | undefined;
  private chosen: Place | undefined;

  get place(): Place | undefined {
    return this.hovered ?? this.chosen;
  }

  listen(listener: FocusListener): void {
    this.listeners.add(listener);
  }

  covers(other: Place | undefined): boolean {
    const { place } = this;
    return place?.line !== undefined && place.line === other?.line && place.file === other.file;
  }

  hover(place: Place | undefined): void {
    if (place?.line === this.hovered?.line && place?.file === this.hovered?.file) return;
    this.hovered = place?.line ? place : undefined;
    for (const listener of this.listeners) listener.mark();
  }

  /** Every view but `origin` scrolls to it. */
  choose(place: Place | undefined, origin?: FocusListener): void {
    this.hovered = undefined;
    this.chosen = place?.line ? place : undefined;
    for (const listener of this.listeners) {
      if (this.chosen && listener !== origin) listener.reveal?.(this.chosen);
      listener.mark();
    }
  }
}
