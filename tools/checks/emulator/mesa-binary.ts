/** Does for Mesa's r600 code what Mesa's driver would: chooses register values, and says where resources go. */
import {
  CB_SHADER_MASK,
  DB_SHADER_CONTROL,
  findChip,
  packRegister,
  SPI_BARYC_CNTL,
  SPI_COMPUTE_INPUT_CNTL,
  SPI_INPUT_Z,
  SPI_PS_IN_CONTROL_0,
  SPI_PS_IN_CONTROL_1,
  SPI_PS_INPUT_CNTL,
  SPI_VS_OUT_CONFIG,
  SPI_VS_OUT_ID,
  SQ_LDS_ALLOC,
  SQ_PGM_EXPORTS_PS,
  SQ_PGM_RESOURCES,
  type Chip,
  type R600Binary,
  type R600Binding,
} from "@wavesmith/isa/r600";
import type { MesaShader } from "../../support/mesa-r600.ts";

/** Mesa's numbers. */
const VARYING_SLOTS = { position: 0, face: 24 };
const INTERPOLATIONS = { flat: 0, linear: 1, perspective: 2 };
const FIRST_RESOURCES = { texture: 18, returnBuffer: 160, storageBuffer: 168 };

/** A field that the description leaves out is 0. */
type Variable = Partial<
  Record<"varying_slot" | "gpr" | "spi_sid" | "interpolate" | "lds_pos" | "export_param", number>
>;
type Registers = Record<string, number>;

/** Every shader has one uniform block at binding 0, and a fragment shader has `textures` after it. */
export function mesaBinary(target: string, shader: MesaShader, textures: number): R600Binary {
  const chip = findChip(target)!;
  const resources = packRegister(SQ_PGM_RESOURCES, chip.class, {
    gprs: shader.gprs,
    stackSize: shader.stackSize,
    dx10Clamp: true,
  });
  const one = { set: 0, count: 1 };
  const block: R600Binding = { ...one, binding: 0, kind: "uniform-buffer", constantBuffer: 1 };
  const common = { target, code: shader.code, sourceMap: [] };
  switch (shader.stage) {
    case "vert": {
      const registers = { SQ_PGM_RESOURCES_VS: resources, ...vertexRegisters(chip, shader) };
      const vertexInputs = [...variables(shader, "input").keys()];
      return { ...common, stage: "vertex", registers, layout: { bindings: [block], vertexInputs } };
    }
    case "frag": {
      const sampled = Array.from({ length: textures }, (_, unit): R600Binding[] => [
        { ...one, binding: 1 + unit, kind: "texture", resource: FIRST_RESOURCES.texture + unit },
        { ...one, binding: 1 + unit, kind: "sampler", sampler: unit },
      ]);
      const registers = { SQ_PGM_RESOURCES_PS: resources, ...fragmentRegisters(chip, shader) };
      const layout = {
        bindings: [block, ...sampled.flat()],
        pushConstants: { constantBuffer: 0, bytes: 16 },
      };
      return { ...common, stage: "fragment", registers, layout };
    }
    case "comp": {
      const { storageBuffer: resource, returnBuffer: returnResource } = FIRST_RESOURCES;
      const bindings: R600Binding[] = [
        // Blocks are numbered as the shader first uses them.
        { ...block, constantBuffer: 4 },
        { ...one, binding: 1, kind: "storage-buffer", resource, rat: 0, returnResource },
        { ...one, binding: 2, kind: "uniform-buffer", constantBuffer: 1, count: 3 },
      ];
      return {
        ...common,
        stage: "compute",
        registers: { SQ_PGM_RESOURCES_LS: resources, ...computeRegisters(chip) },
        layout: { bindings },
      };
    }
  }
}

function variables({ description }: MesaShader, side: "input" | "output"): Variable[] {
  const found: Record<string, number>[] = [];
  for (const [, index, field, value] of description.matchAll(
    new RegExp(`>${side}\\[(\\d+)\\]\\.(\\w+) ?=(-?\\d+)`, "g"),
  ))
    (found[Number(index)] ??= {})[field] = Number(value);
  return found;
}

function vertexRegisters(chip: Chip, shader: MesaShader): Registers {
  const semantics = [0];
  for (const { export_param: parameter = 0, spi_sid: semantic = 0 } of variables(shader, "output"))
    if (parameter >= 0) semantics[parameter] = semantic;
  const [semantic0, semantic1, semantic2, semantic3] = semantics;
  return {
    SPI_VS_OUT_CONFIG: packRegister(SPI_VS_OUT_CONFIG, chip.class, { exportCount: semantics.length - 1 }),
    SPI_VS_OUT_ID_0: packRegister(SPI_VS_OUT_ID, chip.class, { semantic0, semantic1, semantic2, semantic3 }),
    PA_CL_VS_OUT_CNTL: 0,
  };
}

function fragmentRegisters(chip: Chip, shader: MesaShader): Registers {
  const inputs = variables(shader, "input");
  const [position, face] = [VARYING_SLOTS.position, VARYING_SLOTS.face].map((slot) =>
    inputs.find(({ varying_slot = 0 }) => varying_slot === slot),
  );
  const varyings = inputs.filter(({ spi_sid }) => spi_sid);
  const uses = (interpolation: number): boolean =>
    varyings.some(({ interpolate }) => interpolate === interpolation);
  const controls = varyings.map(
    ({ spi_sid: semantic, interpolate = 0, lds_pos = 0, gpr = 0 }): [string, number] => [
      `SPI_PS_INPUT_CNTL_${chip.features.interpolation ? lds_pos : gpr}`,
      packRegister(SPI_PS_INPUT_CNTL, chip.class, {
        semantic,
        flat: interpolate === INTERPOLATIONS.flat,
        linear: interpolate === INTERPOLATIONS.linear,
      }),
    ],
  );
  return {
    ...Object.fromEntries(controls),
    SPI_PS_IN_CONTROL_0: packRegister(SPI_PS_IN_CONTROL_0, chip.class, {
      attributes: varyings.length,
      position: position !== undefined,
      positionGpr: position?.gpr,
      perspectiveGradients: true,
      linearGradients: uses(INTERPOLATIONS.linear),
    }),
    SPI_PS_IN_CONTROL_1: packRegister(SPI_PS_IN_CONTROL_1, chip.class, {
      frontFace: face !== undefined,
      frontFaceGpr: face?.gpr,
    }),
    SPI_BARYC_CNTL: packRegister(SPI_BARYC_CNTL, chip.class, {
      perspectiveCenter: uses(INTERPOLATIONS.perspective),
      linearCenter: uses(INTERPOLATIONS.linear),
    }),
    SPI_INPUT_Z: packRegister(SPI_INPUT_Z, chip.class, { provideZ: true }),
    SQ_PGM_EXPORTS_PS: packRegister(SQ_PGM_EXPORTS_PS, chip.class, { colours: 1 }),
    DB_SHADER_CONTROL: packRegister(DB_SHADER_CONTROL, chip.class, {
      kill: shader.description.includes("uses_kill"),
    }),
    CB_SHADER_MASK: packRegister(CB_SHADER_MASK, chip.class, { components: 0xf }),
  };
}

/** For the workgroup of r600/memory.comp. */
function computeRegisters(chip: Chip): Registers {
  return {
    SQ_LDS_ALLOC: packRegister(SQ_LDS_ALLOC, chip.class, { words: 64, waves: 1 }),
    SPI_COMPUTE_INPUT_CNTL: packRegister(SPI_COMPUTE_INPUT_CNTL, chip.class, {
      localId: true,
      workgroupId: true,
    }),
    SPI_COMPUTE_NUM_THREAD_X: 8,
    SPI_COMPUTE_NUM_THREAD_Y: 4,
    SPI_COMPUTE_NUM_THREAD_Z: 1,
  };
}
