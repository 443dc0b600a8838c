export default {
  testMatch: ["<rootDir>/**/test/**/*.test.ts"],
  testEnvironment: "<rootDir>/test/environment.js",
  testTimeout: 60_000,
  maxWorkers: "100%",
  // On a busy machine, a worker with a large heap needs more than the usual half second to end.
  workerGracefulExitTimeout: 5000,
  extensionsToTreatAsEsm: [".ts"],
  moduleNameMapper: { "^@wavesmith/([a-z0-9]+)(/node|/r600)?$": "<rootDir>/packages/$1/src$2/index.ts" },
  transform: {
    "\\.ts$": [
      "@swc/jest",
      {
        // Each test file parses every module anew, source map and all.
        inlineSourcesContent: false,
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
