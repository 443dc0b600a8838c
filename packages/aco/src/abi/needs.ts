/** What a shader reads from outside and writes to it, found in one walk. */
import { Attribute, Dim, Family, Op, walk, type Instr, type Shader } from "@wavesmith/ir";
import { usedComponents } from "../select/context.ts";

export class Needs {
  readonly sets = new Set<number>();
  /** Byte offsets, or undefined once an access is not of whole words at a constant offset. */
  pushWords: Set<number> | undefined = new Set();
  readonly inputs: Instr[] = [];
  readonly outputs: Instr[] = [];
  readsAttachment = false;
  private readonly systemValues = new Map<Op, number>();

  constructor(shader: Shader) {
    walk(shader.body, (instr) => {
      if (instr.info.kind !== "alu") this.note(instr);
    });
  }

  /** A mask of the components of a system value that are read. */
  components(op: Op): number {
    return this.systemValues.get(op) ?? 0;
  }

  reads(...ops: Op[]): boolean {
    return ops.some((op) => this.systemValues.has(op));
  }

  private note(instr: Instr): void {
    const { op, info } = instr;
    if (op === Op.resource_index) this.sets.add(instr.variable!.get(Attribute.set));
    else if (op === Op.load_push_constant) this.notePushConstant(instr);
    else if (op === Op.store_output) this.outputs.push(instr);
    else if (info.family === Family.input) this.inputs.push(instr);
    else if (info.family === Family.bindless_image)
      this.readsAttachment ||= instr.get(Attribute.dim) === Dim.subpass;
    else if (info.info.includes("system_value"))
      this.systemValues.set(op, this.components(op) | usedComponents(instr));
  }

  private notePushConstant(load: Instr): void {
    const start = load.sources[0].low + load.get(Attribute.base);
    if (!load.sources[0].isConstant || load.bits < 32 || start % 4 !== 0) this.pushWords = undefined;
    const used = usedComponents(load);
    for (let word = 0; word < (load.components * load.bits) / 32; word++) {
      if (used & (1 << Math.floor((32 * word) / load.bits))) this.pushWords?.add(start + 4 * word);
    }
  }
}
