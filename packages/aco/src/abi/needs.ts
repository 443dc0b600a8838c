/** What a shader reads from outside and writes to it, found in one walk. */
import { Attribute, Dim, Family, list, Op, type Block, type Instr, type Shader } from "@wavesmith/ir";
import { usedComponents } from "../select/context.ts";

/** No stage has more user SGPRs than this. */
const MOST_PUSH_WORDS = 32;

export class Needs {
  /** Everything but ALU ops and structure, in order. */
  readonly intrinsics: Instr[] = list();
  readonly inputs: Instr[] = list();
  readonly outputs: Instr[] = list();
  /** The numbers of the descriptor sets, in order. */
  readonly sets: number[] = [];
  /** Byte offsets in order, or undefined once an access is not of whole words at a constant offset. */
  pushWords: number[] | undefined = [];
  readsAttachment = false;
  private readonly systemValues: Instr[] = list();

  constructor(shader: Shader) {
    this.search(shader.body);
  }

  /** A mask of the components of a system value that are read. */
  components(op: Op): number {
    let used = 0;
    for (const load of this.systemValues) if (load.op === op) used |= usedComponents(load);
    return used;
  }

  reads(op: Op): boolean {
    const { systemValues } = this;
    for (let i = 0; i < systemValues.length; i++) if (systemValues[i].op === op) return true;
    return false;
  }

  private search(block: Block): void {
    for (let instr = block.first; instr; instr = instr.next) {
      if (instr.info.kind === "intrinsic") this.note(instr);
      for (let i = 0; i < instr.bodies.length; i++) this.search(instr.bodies[i]);
    }
  }

  private note(instr: Instr): void {
    const { op, info } = instr;
    this.intrinsics.push(instr);
    if (op === Op.resource_index) addInOrder(this.sets, instr.variable!.get(Attribute.set));
    else if (op === Op.load_push_constant) this.notePushConstant(instr);
    else if (op === Op.store_output) this.outputs.push(instr);
    else if (info.family === Family.input) this.inputs.push(instr);
    else if (info.family === Family.bindless_image)
      this.readsAttachment ||= instr.get(Attribute.dim) === Dim.subpass;
    else if (info.family === undefined && info.info.includes("system_value")) this.systemValues.push(instr);
  }

  private notePushConstant(load: Instr): void {
    const start = load.sources[0].low + load.get(Attribute.base);
    if (!load.sources[0].isConstant || load.bits < 32 || start % 4 !== 0) this.pushWords = undefined;
    if (!this.pushWords) return;
    const used = usedComponents(load);
    for (let word = 0; word < (load.components * load.bits) / 32; word++) {
      if (used & (1 << Math.floor((32 * word) / load.bits))) addInOrder(this.pushWords, start + 4 * word);
    }
    if (this.pushWords.length > MOST_PUSH_WORDS) this.pushWords = undefined;
  }
}

function addInOrder(numbers: number[], added: number): void {
  if (numbers.includes(added)) return;
  let place = numbers.push(added) - 1;
  for (; place > 0 && numbers[place - 1] > added; place--) numbers[place] = numbers[place - 1];
  numbers[place] = added;
}
