#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { BYTECODE_NAME, loadCommand } from "./command-script.ts";

const folder = new URL(".", import.meta.url);
const { cli } = loadCommand(folder, readFileSync(new URL(BYTECODE_NAME, folder)));
process.exitCode = await cli.main(process.argv.slice(2));
