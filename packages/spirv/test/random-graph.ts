/** Random structured graphs of blocks, as assembly, with a model that runs them as plain gotos. */
import type { Random } from "../../../test/random/random.ts";
import { moduleText } from "./support.ts";

interface Block {
  readonly name: string;
  /** None for a return, one for a branch, two for a conditional one; a switch has its default first. */
  targets: Block[];
  merge: string;
  isSwitch: boolean;
  /** Whether the condition is that loops have rounds left. */
  countsRounds: boolean;
}

/** Where a branch may go from inside the open constructs. */
interface Exits {
  readonly next: Block;
  readonly others: readonly Block[];
  /** Those of the innermost loop. */
  readonly loop: readonly Block[];
}

/** The values of one call, and the variables that it can reach. */
interface Frame {
  readonly values: Map<string, number>;
  readonly cells: Map<string, { value: number }>;
  from: Block | undefined;
}

type Step = (frame: Frame) => void;
type Model = (argument: number, pointer: { value: number }) => number;

const MAX_ROUNDS = 9;
const VARIABLES = ["%hash", "%pointer", "%x", "%y"];

export class RandomModule {
  readonly text: string;
  private readonly random: Random;
  private readonly models: Model[] = [];
  private readonly globals = { hash: { value: 0 }, rounds: { value: 0 } };
  private blocks: Block[] = [];
  private names = 0;

  constructor(random: Random) {
    this.random = random;
    const functions = [0, 1, 2].map((index) => this.addFunction(index));
    const body = `OpStore %local %c1
      %result = OpFunctionCall %uint %f2 %lane %local
      %final = OpLoad %uint %hash
      %stored = OpLoad %uint %local
      %sum = OpIAdd %uint %result %final
      %total = OpIAdd %uint %sum %stored
      OpStore %own %total`;
    this.text = moduleText(body, {
      declarations: `%Private = OpTypePointer Private %uint
        %hash = OpVariable %Private Private %c7
        %rounds = OpVariable %Private Private %c0
        %odd = OpConstant %uint 2654435761
        %shift = OpConstant %uint 29
        %Function = OpTypeFunction %uint %uint %Local`,
      locals: "%local = OpVariable %Local Function",
      functions: functions.join("\n"),
    }).replace("%index %data", "%index %data %hash %rounds");
  }

  expected(lane: number): number {
    this.globals.hash.value = 7;
    this.globals.rounds.value = 0;
    const local = { value: 1 };
    return (this.models[2](lane, local) + this.globals.hash.value + local.value) >>> 0;
  }

  private name(): string {
    return `%n${this.names++}`;
  }

  private block(): Block {
    return { name: this.name(), targets: [], merge: "", isSwitch: false, countsRounds: false };
  }

  /** Lays out constructs from `first` on, and ends with a way out. */
  private sequence(first: Block, exits: Exits, depth: number): void {
    const { random } = this;
    let block = first;
    for (let count = depth === 0 ? 0 : random.below(3); count > 0; count--) {
      const after = this.block();
      const kind = random.below(6);
      this.blocks.push(block);
      if (kind === 0) this.loop(block, after, depth - 1);
      else if (kind === 1) this.switch(block, after, exits, depth - 1);
      else if (kind === 2) block.targets = this.eitherWay(after, random.pick([exits.next, ...exits.others]));
      else this.selection(block, after, exits, depth - 1);
      block = after;
    }
    this.blocks.push(block);
    const way = random.below(10);
    if (way < 3 && exits.others.length > 0) block.targets = [random.pick(exits.others)];
    else if (way < 9) block.targets = [exits.next];
  }

  private eitherWay(first: Block, second: Block): Block[] {
    return this.random.below(2) ? [first, second] : [second, first];
  }

  private selection(header: Block, merge: Block, exits: Exits, depth: number): void {
    header.merge = `OpSelectionMerge ${merge.name} None`;
    header.targets = this.eitherWay(this.block(), this.random.below(2) ? merge : this.block());
    for (const arm of header.targets) if (arm !== merge) this.sequence(arm, { ...exits, next: merge }, depth);
  }

  private switch(header: Block, merge: Block, { loop }: Exits, depth: number): void {
    const { random } = this;
    const cases = Array.from({ length: 1 + random.below(4) }, () => this.block());
    const fallback = random.below(4) ? random.pick(cases) : merge;
    header.merge = `OpSelectionMerge ${merge.name} None`;
    header.isSwitch = true;
    header.targets = [fallback, ...cases.filter((block) => block !== fallback || random.below(2))];
    if (random.below(3) === 0) header.targets.push(merge);
    cases.forEach((block, i) => {
      const next = (random.below(2) && cases[i + 1]) || merge;
      this.sequence(block, { next, others: [merge, ...loop], loop }, depth);
    });
  }

  private loop(header: Block, merge: Block, depth: number): void {
    const { random } = this;
    const isSingleBlock = random.below(6) === 0;
    const continuing = isSingleBlock ? header : this.block();
    let latch = continuing;
    if (!isSingleBlock) {
      const body = this.block();
      const loop = [merge, continuing];
      header.targets = random.below(2) ? this.eitherWay(body, merge) : [body];
      this.sequence(body, { next: continuing, others: loop, loop }, depth);
      if (random.below(3) === 0) {
        const arm = this.block();
        latch = this.block();
        arm.targets = [latch];
        continuing.merge = `OpSelectionMerge ${latch.name} None`;
        continuing.targets = this.eitherWay(arm, latch);
        this.blocks.push(continuing, arm);
      }
      this.blocks.push(latch);
    }
    header.merge = `OpLoopMerge ${merge.name} ${continuing.name} None`;
    latch.targets = [header, merge];
    latch.countsRounds = true;
  }

  private addFunction(index: number): string {
    const [entry, first, last] = [this.block(), this.block(), this.block()];
    entry.targets = [first];
    this.blocks = [entry];
    // A conditional branch to the last block would be unstructured, so that is the merge of a switch with no cases.
    entry.merge = `OpSelectionMerge ${last.name} None`;
    entry.isSwitch = true;
    this.sequence(first, { next: last, others: [], loop: [] }, 2 + index);
    this.blocks.push(last);

    const body = new FunctionBody(this.random, this.blocks, () => this.name(), this.models.slice());
    const { hash, rounds } = this.globals;
    this.models.push((argument, pointer) => {
      const cells = {
        "%hash": hash,
        "%rounds": rounds,
        "%pointer": pointer,
        "%x": { value: 2 },
        "%y": { value: 3 },
      };
      return body.run(argument, new Map(Object.entries(cells)));
    });
    const text = `%f${index} = OpFunction %uint None %Function
      %argument = OpFunctionParameter %uint
      %pointer = OpFunctionParameter %Local
      ${body.lines.join("\n")}
      OpFunctionEnd`;
    return text.replace(/%(argument|pointer|x|y)\b/g, `$&${index}`);
  }
}

/** Fills a graph with instructions that use any value which dominates them. */
class FunctionBody {
  readonly lines: string[] = [];
  private readonly random: Random;
  private readonly blocks: readonly Block[];
  private readonly name: () => string;
  private readonly callees: readonly Model[];
  private readonly dominators: Map<Block, Block[]>;
  private readonly defined = new Map<Block, string[]>();
  private readonly steps = new Map<Block, Step[]>();
  private readonly phis = new Map<Block, { name: string; inputs: Map<Block, string> }[]>();
  private readonly deciders = new Map<Block, string>();

  constructor(random: Random, blocks: readonly Block[], name: () => string, callees: readonly Model[]) {
    this.random = random;
    this.blocks = blocks;
    this.name = name;
    this.callees = callees;
    this.dominators = findDominators(blocks);
    const code = blocks.map((block) => this.fill(block));
    blocks.forEach((block, i) =>
      this.lines.push(`${block.name} = OpLabel`, ...this.phiLines(block), ...code[i]),
    );
    this.lines.splice(1, 0, "%x = OpVariable %Local Function %c2", "%y = OpVariable %Local Function %c3");
  }

  run(argument: number, cells: Frame["cells"]): number {
    const values = new Map([["%argument", argument]]);
    for (let i = 0; i < 10; i++) values.set(`%c${i}`, i);
    const frame: Frame = { values, cells, from: undefined };
    for (let block = this.blocks[0]; ;) {
      const phis = this.phis.get(block)!;
      const incoming = phis.map(({ inputs }) => values.get(inputs.get(frame.from!)!)!);
      phis.forEach(({ name }, i) => values.set(name, incoming[i]));
      for (const step of this.steps.get(block)!) step(frame);
      const decider = values.get(this.deciders.get(block)!)!;
      const { targets } = block;
      if (targets.length === 0) return decider;
      frame.from = block;
      if (block.isSwitch) block = targets[decider + 1] ?? targets[0];
      else if (targets.length === 1) block = targets[0];
      else block = targets[decider < (block.countsRounds ? MAX_ROUNDS : 4) ? 0 : 1];
    }
  }

  private anyValue(block: Block): string {
    const values = (this.dominators.get(block) ?? []).flatMap((other) => this.defined.get(other) ?? []);
    if (this.random.below(12) === 0) return `%c${this.random.below(10)}`;
    return this.random.pick(["%argument", ...values.slice(-8)]);
  }

  private predecessors(block: Block): Block[] {
    return this.blocks.filter((other) => other.targets.includes(block));
  }

  private phiLines(block: Block): string[] {
    return this.phis.get(block)!.map(({ name, inputs }) => {
      for (const from of this.predecessors(block)) inputs.set(from, this.anyValue(from));
      return `${name} = OpPhi %uint ${[...inputs].map(([from, value]) => `${value} ${from.name}`).join(" ")}`;
    });
  }

  private fill(block: Block): string[] {
    const { random } = this;
    const lines: string[] = [];
    const steps: Step[] = [];
    const phiCount = this.predecessors(block).length > 0 ? random.below(3) : 0;
    const phis = Array.from({ length: phiCount }, () => ({
      name: this.name(),
      inputs: new Map<Block, string>(),
    }));
    const defined = phis.map(({ name }) => name);
    this.phis.set(block, phis);
    this.defined.set(block, defined);
    this.steps.set(block, steps);

    const compute = (
      text: string,
      model: (get: (name: string) => number, frame: Frame) => number,
    ): string => {
      const name = this.name();
      lines.push(`${name} = ${text}`);
      steps.push((frame) =>
        frame.values.set(name, model((source) => frame.values.get(source)!, frame) >>> 0),
      );
      return name;
    };
    const load = (cell: string) => compute(`OpLoad %uint ${cell}`, (_, { cells }) => cells.get(cell)!.value);
    const store = (cell: string, value: string) => {
      lines.push(`OpStore ${cell} ${value}`);
      steps.push(({ cells, values }) => (cells.get(cell)!.value = values.get(value)!));
    };
    const add = (x: string, y: string) => compute(`OpIAdd %uint ${x} ${y}`, (get) => get(x) + get(y));
    const scramble = (x: string) => compute(`OpIMul %uint ${x} %odd`, (get) => Math.imul(get(x), 2654435761));

    for (let count = random.below(3); count > 0; count--) {
      const cell = random.pick(VARIABLES);
      const value = this.anyValue(block);
      if (this.callees.length > 0 && random.below(30) === 0) {
        const callee = random.below(this.callees.length);
        const model = this.callees[callee];
        const call = `OpFunctionCall %uint %f${callee} ${value} %x`;
        defined.push(compute(call, (get, { cells }) => model(get(value), cells.get("%x")!)));
      } else defined.push(scramble(add(load(cell), value)));
      if (random.below(3)) store(random.pick([cell, "%hash"]), defined[defined.length - 1]);
    }

    let decider = this.anyValue(block);
    const names = block.targets.map(({ name }) => name);
    if (block.countsRounds) store("%rounds", (decider = add(load("%rounds"), "%c1")));
    else if (names.length > 1) {
      const mixed = scramble(decider);
      decider = compute(`OpShiftRightLogical %uint ${mixed} %shift`, (get) => get(mixed) >>> 29);
    }
    this.deciders.set(block, decider);

    if (block.isSwitch) {
      const cases = names.slice(1).map((name, literal) => `${literal} ${name}`);
      return [...lines, block.merge, `OpSwitch ${decider} ${names[0]} ${cases.join(" ")}`];
    }
    if (names.length === 0) return [...lines, `OpReturnValue ${decider}`];
    if (names.length === 1) return [...lines, block.merge, `OpBranch ${names[0]}`];
    const condition = this.name();
    lines.push(`${condition} = OpULessThan %bool ${decider} %c${block.countsRounds ? MAX_ROUNDS : 4}`);
    return [...lines, block.merge, `OpBranchConditional ${condition} ${names.join(" ")}`];
  }
}

/** For each reachable block, those that dominate it, itself last. Every edge but a loop's goes forwards. */
function findDominators(blocks: readonly Block[]): Map<Block, Block[]> {
  const dominators = new Map([[blocks[0], [blocks[0]]]]);
  for (const block of blocks) {
    const own = dominators.get(block);
    for (const target of own ? block.targets : []) {
      const known = dominators.get(target) ?? [...own!, target];
      dominators.set(
        target,
        known.filter((other) => other === target || own!.includes(other)),
      );
    }
  }
  return dominators;
}
