/** SPIR-V assembly that nests as deep as is asked. Each level counts itself in the lane's word. */
import { moduleText } from "../packages/spirv/test/support.ts";

function repeat(count: number, text: (level: number) => string) {
  return Array.from({ length: count }, (_, level) => text(level));
}

const count = (name: string) => `%old${name} = OpLoad %uint %own
  %new${name} = OpIAdd %uint %old${name} %c1
  OpStore %own %new${name}`;

/** A lane goes on down while its word is below 200 times its number. */
const goesOn = (i: number) => `${count(`a${i}`)}\n%on${i} = OpULessThan %bool %newa${i} %bound`;

function nest(depth: number, open: (level: number) => string, close: (level: number) => string) {
  const body = [...repeat(depth, open), ...repeat(depth, close).reverse()].join("\n");
  return moduleText(`%bound = OpIMul %uint %lane %step\n${body}`, {
    declarations: "%step = OpConstant %uint 200",
  });
}

export const DEEP_MODULES = {
  ifs: (depth: number) =>
    nest(
      depth,
      (i) => `${goesOn(i)}
        OpSelectionMerge %merge${i} None
        OpBranchConditional %on${i} %then${i} %merge${i}
        %then${i} = OpLabel`,
      (i) => `OpBranch %merge${i}\n%merge${i} = OpLabel\n${count(`b${i}`)}`,
    ),
  loops: (depth: number) =>
    nest(
      depth,
      (i) => `OpBranch %head${i}
        %head${i} = OpLabel
        ${goesOn(i)}
        OpLoopMerge %merge${i} %next${i} None
        OpBranchConditional %on${i} %body${i} %merge${i}
        %body${i} = OpLabel`,
      (i) => `OpBranch %next${i}\n%next${i} = OpLabel\nOpBranch %head${i}\n%merge${i} = OpLabel`,
    ),
  switches: (depth: number) =>
    nest(
      depth,
      (i) => `${goesOn(i)}
        %which${i} = OpSelect %uint %on${i} %c1 %c0
        OpSelectionMerge %merge${i} None
        OpSwitch %which${i} %merge${i} 1 %case${i}
        %case${i} = OpLabel`,
      (i) => `OpBranch %merge${i}\n%merge${i} = OpLabel`,
    ),
};
