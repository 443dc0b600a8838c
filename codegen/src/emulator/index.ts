import type { Generator } from "../emit/output.ts";
import { generateKernels } from "./kernels.ts";

export const EMULATOR_GENERATORS: readonly Generator[] = [generateKernels];
