import type { Generator } from "../emit/output.ts";
import { generateKernels } from "./kernels.ts";
import { generateR600Kernels } from "./r600-kernels.ts";

export const EMULATOR_GENERATORS: readonly Generator[] = [generateKernels, generateR600Kernels];
