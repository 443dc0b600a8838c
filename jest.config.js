export default {
  testMatch: ["<rootDir>/**/test/**/*.test.ts"],
  testEnvironment: "<rootDir>/test/environment.js",
  testTimeout: 60_000,
  maxWorkers: "100%",
  extensionsToTreatAsEsm: [".ts"],
  moduleNameMapper: { "^@wavesmith/([a-z0-9]+)(/node|/r600)?$": "<rootDir>/packages/$1/src$2/index.ts" },
  transform: {
    "\\.ts$": [
      "@swc/jest",
      {
        jsc: {
          target: "es2023",
          parser: { syntax: "typescript" },
          experimental: { keepImportAttributes: true },
          transform: { useDefineForClassFields: false },
        },
      },
    ],
  },
};
