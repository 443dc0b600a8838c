/** The names of what lies in a module's uniform, storage and push-constant blocks, which the IR does not keep. */
import { SpvDecoration, SpvStorageClass } from "./generated/enumerants.ts";
import { SpvOp } from "./generated/instructions.ts";
import { Module } from "./module/module.ts";
import { HEADER_WORDS } from "./module/words.ts";

/** Arrays are looked through: an array of structs has the struct's members. */
export interface MemberName {
  /** Empty if the module was stripped. */
  readonly name: string;
  readonly isMatrix: boolean;
  readonly members: readonly MemberName[];
}

export interface BlockNames {
  /** Undefined for push constants. */
  readonly descriptor: { readonly set: number; readonly binding: number } | undefined;
  readonly members: readonly MemberName[];
}

export function listBlockNames(bytes: Uint8Array): BlockNames[] {
  const module = new Module(bytes);
  const { words } = module;
  const names = new Map<string, string>();
  const shapes = new Map<number, Omit<MemberName, "name"> | undefined>();
  const blocks: BlockNames[] = [];
  for (let at = HEADER_WORDS; at < module.functionsStart; at = module.endOf(at)) {
    const opcode = module.opcodeAt(at);
    const [first, second, third] = words.subarray(at + 1, at + 4);
    if (opcode === SpvOp.MemberName) names.set(`${first} ${second}`, module.text(at, 3));
    else if (opcode === SpvOp.TypeMatrix) shapes.set(first, { isMatrix: true, members: [] });
    else if (opcode === SpvOp.TypeArray || opcode === SpvOp.TypeRuntimeArray)
      shapes.set(first, shapes.get(second));
    else if (opcode === SpvOp.TypePointer) shapes.set(first, shapes.get(third));
    else if (opcode === SpvOp.TypeStruct) {
      const members = Array.from(words.subarray(at + 2, module.endOf(at)), (type, index) => ({
        ...(shapes.get(type) ?? { isMatrix: false, members: [] }),
        name: names.get(`${first} ${index}`) ?? "",
      }));
      shapes.set(first, { isMatrix: false, members });
    } else if (opcode === SpvOp.Variable) {
      const members = shapes.get(first)?.members;
      const set = module.decorations(second).get(SpvDecoration.DescriptorSet) ?? 0;
      const binding = module.decorations(second).get(SpvDecoration.Binding);
      if (members && binding !== undefined) blocks.push({ descriptor: { set, binding }, members });
      else if (members && third === SpvStorageClass.PushConstant)
        blocks.push({ descriptor: undefined, members });
    }
  }
  return blocks;
}
