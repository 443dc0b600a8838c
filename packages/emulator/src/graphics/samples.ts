/** A place within a pixel, from its top left corner. */
export type PixelPlace = readonly [x: number, y: number];

export const PIXEL_CENTER: PixelPlace = [0.5, 0.5];

/** Vulkan's standard sample locations, for each count that can be drawn. */
export const SAMPLE_PLACES: Readonly<Record<number, readonly PixelPlace[]>> = {
  1: [PIXEL_CENTER],
  4: [
    [0.375, 0.125],
    [0.875, 0.375],
    [0.125, 0.625],
    [0.625, 0.875],
  ],
};
