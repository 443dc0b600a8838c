export default {
  testMatch: ["<rootDir>/**/test/**/*.test.ts"],
  testEnvironment: "<rootDir>/test/environment.js",
  testTimeout: 60_000,
  extensionsToTreatAsEsm: [".ts"],
  moduleNameMapper: { "^@wavesmith/([a-z0-9]+)$": "<rootDir>/packages/$1/src/index.ts" },
  transform: {
    "\\.ts$": [
      "@swc/jest",
      {
        jsc: {
          target: "es2023",
          parser: { syntax: "typescript" },
          transform: { useDefineForClassFields: false },
        },
      },
    ],
  },
};
