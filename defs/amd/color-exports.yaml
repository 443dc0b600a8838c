# yaml-language-server: $schema=../schemas/amd-color-exports.schema.json
# The forms in which a colour can leave a fragment shader, by their names in `PipelineState.colorExports`.

none:    { format: None,    channels: "" }
r32:     { format: R32,     channels: r }
rg32:    { format: Rg32,    channels: rg }
ra32:    { format: Ra32,    channels: ra }
rgba32:  { format: Rgba32,  channels: rgba }
float16: { format: Float16, channels: rgba, pack: v_cvt_pkrtz_f16_f32 }
unorm16: { format: Unorm16, channels: rgba, pack: v_cvt_pknorm_u16_f32 }
snorm16: { format: Snorm16, channels: rgba, pack: v_cvt_pknorm_i16_f32 }
uint16:  { format: Uint16,  channels: rgba, pack: v_cvt_pk_u16_u32 }
sint16:  { format: Sint16,  channels: rgba, pack: v_cvt_pk_i16_i32 }
