/** The bundler imports a shader as its text. */
declare module "*.comp" {
  const text: string;
  export default text;
}
declare module "*.frag" {
  const text: string;
  export default text;
}
declare module "*.vert" {
  const text: string;
  export default text;
}

declare module "@webgpu/glslang/dist/web-devel/glslang.js" {
  export interface Glslang {
    compileGLSL(text: string, stage: string, debug: boolean, version: string): Uint32Array;
  }
  export default function load(): Promise<Glslang>;
}
