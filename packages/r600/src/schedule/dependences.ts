/** The order that the nodes of one block must keep, and how urgent each is. */
import { NodeKind, Order, type Node } from "../machine/node.ts";

/** In groups. It only ranks nodes: what leads to a fetch goes first. */
const FETCH_LATENCY = 6;

/** `later` goes in a later group or clause. */
function succeed(earlier: Node | undefined, later: Node): void {
  if (!earlier || earlier.isScheduled) return;
  (earlier.successors ??= []).push(later);
  later.pending++;
}

/** `later` may also share a group with `earlier`, since a group reads before it writes. */
function follow(earlier: Node, later: Node): void {
  if (earlier.isScheduled || earlier === later) return;
  (earlier.followers ??= []).push(later);
  later.pending++;
}

/** The nodes of earlier blocks must have been scheduled. */
export function findDependences(nodes: readonly Node[]): void {
  const effects = new EffectOrder();
  nodes.forEach((node, index) => {
    const { sources, results } = node;
    node.index = index;
    for (let i = 0; i < sources.length; i++) {
      const { value } = sources[i];
      if (!value) continue;
      succeed(value.writer, node);
      if (value.writes > 1) (value.readers ??= []).push(node);
    }
    for (let i = 0; i < results.length; i++) {
      const value = results[i];
      if (!value) continue;
      succeed(value.writer, node);
      if (value.readers) for (const reader of value.readers) follow(reader, node);
      value.readers = undefined;
      value.writer = node;
    }
    if (node.order !== Order.None) effects.add(node);
  });
  for (let i = nodes.length - 1; i >= 0; i--) rank(nodes[i]);
}

function rank(node: Node): void {
  const { successors, followers } = node;
  const latency = node.kind === NodeKind.Fetch ? FETCH_LATENCY : 1;
  node.height = latency;
  for (let i = 0; successors && i < successors.length; i++) {
    const successor = successors[i];
    node.height = Math.max(node.height, successor.height + latency);
    node.feedsFetch ||= successor.kind === NodeKind.Fetch || (successor.isAlu && successor.feedsFetch);
  }
  if (followers) for (const { height } of followers) node.height = Math.max(node.height, height);
}

class EffectOrder {
  private lastWrite: Node | undefined = undefined;
  private readsSince: Node[] = [];
  private lastLds: Node | undefined = undefined;
  private lastArrayAccess: Node | undefined = undefined;

  add(node: Node): void {
    const { order } = node;
    if (order & (Order.Reads | Order.Writes)) succeed(this.lastWrite, node);
    if (order & Order.Reads) this.readsSince.push(node);
    if (order & Order.Writes) {
      for (const read of this.readsSince) succeed(read, node);
      this.readsSince = [];
      this.lastWrite = node;
    }
    if (order & Order.Lds) {
      succeed(this.lastLds, node);
      this.lastLds = node;
    }
    if (order & (Order.ArrayLoad | Order.ArrayStore)) {
      const last = this.lastArrayAccess;
      // Stores that share a group are to different channels.
      if (last?.order === order) follow(last, node);
      else succeed(last, node);
      this.lastArrayAccess = node;
    }
  }
}
