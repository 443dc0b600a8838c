export { controlFlowDot } from "./dot.ts";
export type { InstructionClass, InstructionHelp } from "./help/help.ts";
export { packText } from "./pack.ts";
export { reportPage, type PageData } from "./page.ts";
export { reportTarget, tracePasses, type PassDump, type TargetReport } from "./target-report.ts";
