/** The quick way to work on code quality: one chip, straight from source, against RADV's cached code. */
import { readFileSync, writeFileSync } from "node:fs";
import { compile, disassemble } from "@wavesmith/compiler";
import { Command, Option } from "commander";
import { integerFrom } from "../packages/cli/src/flags.ts";
import { formatTable } from "../packages/cli/src/table.ts";
import { GENERATIONS } from "../tools/support/targets.ts";
import { compileCorpus, describeCorpus, userPath } from "./corpus.ts";
import { figureTable } from "./figures.ts";
import { MEASURES, qualityFigures, STAGES } from "./quality.ts";
import { opcodeCounts, sideBySide, worstShaders, type MeasureName } from "./views.ts";

interface Flags {
  readonly target: string;
  readonly filter?: RegExp;
  readonly stage?: string;
  readonly by: MeasureName;
  readonly worst: number;
  readonly opcodes: number;
  readonly show?: RegExp;
  readonly save?: string;
  readonly since?: string;
}

/** Our figures, by shader and measure. */
type Snapshot = Record<string, Partial<Record<MeasureName, number>> | undefined>;

const pattern = (text: string): RegExp => new RegExp(text);
const program = new Command("quality")
  .argument("<folder>", "a folder of .spv files")
  .addOption(new Option("-t, --target <name>", "the chip").choices(GENERATIONS).default("gfx1030"))
  .option("--filter <pattern>", "only modules whose path matches", pattern)
  .addOption(new Option("--stage <name>", "only this stage").choices(STAGES))
  .addOption(
    new Option("--by <measure>", "what to rank by").choices(Object.keys(MEASURES)).default("instructions"),
  )
  .option("--worst <count>", "how many of the worst shaders to list", integerFrom(0), 10)
  .option("--opcodes <count>", "list the instructions whose counts differ most", integerFrom(0), 0)
  .option("--show <pattern>", "print our listing beside RADV's, for the first module that matches", pattern)
  .option("--save <file>", "keep our figures, for --since")
  .option("--since <file>", "list the shaders that changed most since --save")
  .parse();
const { target, filter, stage, by, worst, opcodes, show, save, since } = program.opts<Flags>();

const corpus = compileCorpus(
  compile,
  { folder: userPath(program.args[0]), filter: show ?? filter, stage },
  target,
);
const { shaders } = corpus;
if (shaders.length === 0) program.error(`${describeCorpus(corpus)}error: there is nothing to compare`);

if (show) {
  const [shader] = shaders;
  console.log(sideBySide(shader, disassemble(shader.ours.code, shader.options)));
} else {
  console.log(describeCorpus(corpus));
  console.log(figureTable("Code, to RADV's", new Map([[target, qualityFigures(shaders)]])));
  if (worst > 0) console.log(worstShaders(corpus, by, worst));
}
if (opcodes > 0) console.log(opcodeCounts(corpus, opcodes));
if (since) console.log(changesSince(JSON.parse(readFileSync(userPath(since), "utf8"))));
if (save) writeFileSync(userPath(save), JSON.stringify(snapshot()));

function snapshot(): Snapshot {
  const entries = shaders.map((shader) => {
    const figures = Object.entries(MEASURES).map(([name, measure]) => [name, measure(shader)[0]]);
    return [shader.name, Object.fromEntries(figures)];
  });
  return Object.fromEntries(entries);
}

function changesSince(earlier: Snapshot): string {
  const changes = shaders
    .map((shader) => {
      const [now, radv] = MEASURES[by](shader);
      const before = earlier[shader.name]?.[by] ?? now;
      return { change: now - before, row: [shader.name, before, now, radv] };
    })
    .sort((left, right) => right.change - left.change);
  const up = changes.filter(({ change }) => change > 0);
  const down = changes.filter(({ change }) => change < 0).reverse();
  const rows = [...up.slice(0, worst), ...down.slice(0, worst)].map(({ row }) => row);
  return formatTable([`${by}: ${up.length} up, ${down.length} down`, "before", "now", "RADV"], rows);
}
