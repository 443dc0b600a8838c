/** How a program of each stage learns which lane it is, and reports its results. */
import { Attribute, Mode, numericType, type Instr, type Variable } from "@wavesmith/ir";
import { COLOUR_TARGETS, FRAME_SIDE } from "./frame.ts";
import { MOST_LANES, RESULT_BYTES, RESULT_COUNT } from "./interface.ts";
import type { Writer } from "./writer.ts";

export interface StageCode {
  readonly workgroupLanes: number;
  readonly localIndex: Instr;
  /** The lane's number in the dispatch, or its pixel's in the frame. */
  readonly lane: Instr;
  /** Gives the store. */
  report(value: Instr): Instr;
  finish(): void;
}

const WORKGROUP_SIZES = [
  [1, 1],
  [7, 1],
  [32, 1],
  [64, 1],
  [64, 1],
  [8, 8],
  [80, 1],
  [16, 6],
  [128, 1],
];

/** Each result has a place of its own in a buffer. */
export class ComputeCode implements StageCode {
  readonly workgroupLanes: number;
  readonly localIndex: Instr;
  readonly lane: Instr;
  private readonly writer: Writer;
  private results = 0;

  constructor(writer: Writer) {
    const { builder, shader, random } = writer;
    const [width, height] = random.pick(WORKGROUP_SIZES);
    shader.workgroupSize = [width, height, 1];
    this.writer = writer;
    this.workgroupLanes = width * height;
    this.localIndex = builder.loadLocalInvocationIndex();
    const workgroup = builder.extract(builder.loadWorkgroupId(), 0);
    this.lane = builder.iadd(builder.imul(workgroup, builder.int(this.workgroupLanes)), this.localIndex);
    writer.define(builder.iadd(workgroup, builder.int(1)), true);
    writer.define(builder.extract(builder.loadGlobalInvocationId(), 0), false);
    writer.define(builder.extract(builder.loadLocalInvocationId(), height > 1 ? 1 : 0), false);
  }

  report(value: Instr): Instr {
    const { writer } = this;
    const { builder } = writer;
    const index = builder.iadd(this.lane, builder.int((this.results++ % RESULT_COUNT) * MOST_LANES));
    return builder.storeDeref(value, writer.element("results", value.bits, 1, RESULT_BYTES, index));
  }

  finish(): void {}
}

/** Results take turns to be mixed into the words of the colour targets. */
export class FragmentCode implements StageCode {
  readonly workgroupLanes = FRAME_SIDE * FRAME_SIDE;
  readonly localIndex: Instr;
  readonly lane: Instr;
  private readonly writer: Writer;
  private readonly sums: readonly Variable[];
  private results = 0;

  constructor(writer: Writer) {
    const { builder, shader } = writer;
    this.writer = writer;
    this.sums = Array.from({ length: 4 * COLOUR_TARGETS }, (_, index) =>
      shader.addVariable(`sum${index}`, Mode.private, numericType("uint", 32)),
    );
    for (const sum of this.sums) builder.storeDeref(builder.int(1), builder.derefVar(sum));
    const position = builder.loadFragCoord();
    const [x, y] = [0, 1].map((axis) => builder.f2u32(builder.extract(position, axis)));
    this.lane = this.localIndex = builder.iadd(builder.imul(y, builder.int(FRAME_SIDE)), x);
    writer.define(builder.ushr(builder.ixor(x, y), builder.int(1)), true);
    writer.define(builder.iadd(this.lane, builder.int(1)), false);
    writer.define(builder.iadd(x, y), false);
  }

  report(value: Instr): Instr {
    const { builder } = this.writer;
    const sum = builder.derefVar(this.sums[this.results++ % this.sums.length]);
    const earlier = builder.imul(builder.loadDeref(32, 1, sum), builder.int(3));
    return builder.storeDeref(builder.iadd(earlier, this.asWord(value)), sum);
  }

  finish(): void {
    const { builder, shader } = this.writer;
    for (let target = 0; target < COLOUR_TARGETS; target++) {
      const output = shader.addVariable(`colour${target}`, Mode.output, numericType("uint", 32, 4));
      output.set(Attribute.slot, target);
      const words = this.sums
        .slice(4 * target, 4 * target + 4)
        .map((sum) => builder.loadDeref(32, 1, builder.derefVar(sum)));
      builder.storeDeref(builder.vec(words), builder.derefVar(output));
    }
  }

  private asWord(value: Instr): Instr {
    const { builder } = this.writer;
    if (value.bits < 64) return value.bits === 32 ? value : builder.u2u32(value);
    const high = builder.imul(builder.unpack642x32SplitY(value), builder.int(5));
    return builder.iadd(builder.unpack642x32SplitX(value), high);
  }
}
