import type { OccupancyExplanation, OccupancyLimit } from "@wavesmith/aco";

const LIMIT_NAMES: Readonly<Record<OccupancyLimit, string>> = {
  hardware: "the hardware",
  vgprs: "VGPRs",
  sgprs: "SGPRs",
  lds: "LDS",
  workgroup: "the size of the workgroup",
};

/** The explanation in words, a sentence to a line. */
export function describeOccupancy(occupancy: OccupancyExplanation): string[] {
  const { wavesPerSimd, maxWavesPerSimd, limitedBy, used, gain, peak, curve } = occupancy;
  const limits = limitedBy.map((limit) => LIMIT_NAMES[limit]).join(" and ");
  const lines = [`${wavesPerSimd} of ${maxWavesPerSimd} waves per SIMD, limited by ${limits}.`];
  if (gain) {
    const savings = [
      fewer(gain.fewerVgprs, "VGPR", used.vgprs),
      fewer(gain.fewerSgprs, "SGPR", used.sgprs),
      fewer(gain.fewerLdsBytes, "LDS byte"),
    ].flat();
    lines.push(`${savings.join(" and ")} would give ${gain.wavesPerSimd} waves.`);
  } else {
    const room = curve.find((step) => step.vgprs >= used.vgprs)?.vgprs ?? used.vgprs;
    lines.push(`It uses ${count(used.vgprs, "VGPR")}, and could use ${room} without losing a wave.`);
  }
  const place = peak.line ? `, at ${peak.file}:${peak.line}` : "";
  return [...lines, `Pressure peaks with ${count(peak.vgprs, "VGPR")} live${place}.`];
}

function fewer(saving: number, unit: string, now?: number): string[] {
  if (saving === 0) return [];
  return [`${count(saving, unit)} fewer${now === undefined ? "" : ` (${now - saving}, from ${now})`}`];
}

function count(amount: number, unit: string): string {
  return `${amount} ${unit}${amount === 1 ? "" : "s"}`;
}
