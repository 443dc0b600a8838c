import { setFlagsFromString } from "node:v8";
import { runInContext } from "node:vm";
import { TestEnvironment } from "jest-environment-node";

// V8 optimises the compiler anew for each test file, so inlining less saves more time than it costs.
setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");

const HOT_GLOBALS = `Math Number BigInt Array Object Map Set String Symbol ArrayBuffer DataView
  Int8Array Uint8Array Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array
  BigInt64Array BigUint64Array`.split(/\s+/);

/**
 * Each read of a global in Jest's sandbox goes through an interceptor, which makes numeric code hundreds of
 * times slower. A lexical binding of the same name is found first, and at full speed.
 */
export default class FastGlobalsEnvironment extends TestEnvironment {
  constructor(config, context) {
    super(config, context);
    for (const name of HOT_GLOBALS) runInContext(`const ${name} = globalThis.${name};`, this.context);
  }
}
