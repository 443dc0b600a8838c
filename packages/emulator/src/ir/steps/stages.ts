/** System values, barriers, and what fragment and task shaders add. */
import { Attribute, Op, Scope, type Instr } from "@wavesmith/ir";
import type { Triple } from "../../core/engine.ts";
import { WaveStatus } from "../../core/scheduler.ts";
import type { Program, StepDecoder, StepTable } from "../program.ts";
import { eachLane, type PerLane, type Step, type Wave } from "../wave.ts";
import { evaluation } from "./alu.ts";
import { queryStep } from "./texels.ts";

const doNothing: Step = () => {};

const demoteLanes = eachLane((wave, lane) => (wave.isHelper[lane] = true));

export const STAGE_STEPS: StepTable = {
  [Op.load_local_invocation_id]: laneValue(localId),
  [Op.load_local_invocation_index]: laneValue((wave, lane) => [wave.invocation(lane)]),
  [Op.load_global_invocation_id]: laneValue((wave, lane) => {
    const { workgroupSize } = wave.program.shader;
    return localId(wave, lane).map((local, axis) => wave.workgroup.id[axis] * workgroupSize[axis] + local);
  }),
  [Op.load_workgroup_id]: laneValue(({ workgroup }) => workgroup.id),
  [Op.load_num_workgroups]: laneValue(({ environment }) => environment.workgroups),
  [Op.load_subgroup_id]: laneValue(({ index }) => [index]),
  [Op.load_num_subgroups]: laneValue(({ program }) => {
    const [width, height, depth] = program.shader.workgroupSize;
    return [Math.ceil((width * height * depth) / program.waveSize)];
  }),
  [Op.load_subgroup_size]: laneValue(({ program }) => [program.waveSize]),
  [Op.load_subgroup_invocation]: laneValue((_, lane) => [lane]),
  [Op.load_helper_invocation]: laneValue((wave, lane) => [wave.beganAsHelper[lane] ? 1 : 0]),
  [Op.is_helper_invocation]: laneValue((wave, lane) => [wave.isHelper[lane] ? 1 : 0]),

  // Memory is always coherent here, so only waiting is left of a barrier.
  [Op.barrier]: (instr) =>
    instr.get(Attribute.execution_scope) < Scope.workgroup
      ? doNothing
      : (wave) => (wave.status = WaveStatus.AtBarrier),
  // Outside a draw, no two lanes share a pixel.
  [Op.begin_interlock]: () => (wave) => {
    if (wave.environment.pixels?.batch.enterSection() === false) wave.stall();
  },
  // A wave holds the section until its last lane is through.
  [Op.end_interlock]: () => (wave) => {
    if (wave.isConverged()) wave.environment.pixels?.batch.leaveSection();
  },
  [Op.demote]: () => demoteLanes,
  [Op.terminate]: () => (wave) => {
    demoteLanes(wave);
    wave.finish();
  },
  [Op.launch_mesh_workgroups]: launchStep,

  [Op.ddx]: derivative(1, "coarse"),
  [Op.ddy]: derivative(2, "coarse"),
  [Op.ddx_coarse]: derivative(1, "coarse"),
  [Op.ddy_coarse]: derivative(2, "coarse"),
  [Op.ddx_fine]: derivative(1, "fine"),
  [Op.ddy_fine]: derivative(2, "fine"),
};

/** A system value that comes from fixed function. */
export function systemValueStep(instr: Instr, program: Program): Step {
  return queryStep(instr, program, (wave, lane) =>
    Array.from({ length: instr.components }, (_, component) =>
      wave.environment.systemValue(instr, wave.invocation(lane), component),
    ),
  );
}

function laneValue(value: PerLane<readonly number[]>): StepDecoder {
  return (instr, program) => queryStep(instr, program, value);
}

function localId(wave: Wave, lane: number): Triple {
  const [width, height] = wave.program.shader.workgroupSize;
  const index = wave.invocation(lane);
  return [index % width, Math.floor(index / width) % height, Math.floor(index / (width * height))];
}

/** `axisBit` is the bit of a lane's number that steps along the axis. */
function derivative(axisBit: number, precision: "coarse" | "fine"): StepDecoder {
  return (instr, program) => {
    const value = program.register(instr.sources[0]);
    const result = program.register(instr);
    const subtract = evaluation(program.shader, Op.fsub, instr.bits);
    const operands = new Uint32Array(4);
    return eachLane(({ words }, lane) => {
      const near = lane & ~(precision === "fine" ? axisBit : 3);
      const far = near | axisBit;
      operands.set([
        value.low(words, far),
        value.high(words, far),
        value.low(words, near),
        value.high(words, near),
      ]);
      subtract(operands);
      result.write(words, lane, 0, operands[0], operands[1]);
    });
  };
}

/** The workgroup's first invocation decides the counts. */
function launchStep(instr: Instr, program: Program): Step {
  const counts = program.register(instr.sources[0]);
  return (wave) => {
    const count = (axis: number): number => counts.low(wave.words, wave.lanes[0], axis);
    if (wave.index === 0 || !wave.workgroup.launch) {
      wave.workgroup.launch = {
        counts: [count(0), count(1), count(2)],
        base: instr.get(Attribute.base),
        size: instr.get(Attribute.payload_size),
      };
    }
    wave.finish();
  };
}
