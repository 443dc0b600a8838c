; LDS, buffers, and the ALU opcodes that came with Evergreen.
@tile = addrspace(3) global [64 x i32] poison

define amdgpu_kernel void @main(ptr addrspace(1) %buffer, i32 %a, float %f) {
  %lane = call i32 @llvm.r600.read.tidig.x()
  %shared = getelementptr i32, ptr addrspace(3) @tile, i32 %lane
  store i32 %a, ptr addrspace(3) %shared
  call void @llvm.r600.group.barrier()
  %added = atomicrmw add ptr addrspace(3) %shared, i32 %a seq_cst
  %least = atomicrmw umin ptr addrspace(3) %shared, i32 %added seq_cst
  %swapped = atomicrmw xchg ptr addrspace(3) %shared, i32 %least seq_cst
  %global = getelementptr i32, ptr addrspace(1) %buffer, i32 %lane
  %loaded = load i32, ptr addrspace(1) %global
  %quotient = udiv i32 %swapped, %loaded
  %bits = call i32 @llvm.ctpop.i32(i32 %quotient)
  %zeros = call i32 @llvm.ctlz.i32(i32 %loaded, i1 true)
  %lowest = call i32 @llvm.cttz.i32(i32 %least, i1 true)
  %funnel = call i32 @llvm.fshr.i32(i32 %bits, i32 %zeros, i32 %lowest)
  %wide = zext i32 %funnel to i64
  %wider = zext i32 %added to i64
  %total = add i64 %wide, %wider
  %carry = lshr i64 %total, 32
  %carried = trunc i64 %carry to i32
  %half = fptrunc float %f to half
  %back = fpext half %half to float
  %fused = call float @llvm.fma.f32(float %back, float %f, float 3.0)
  %word = bitcast float %fused to i32
  %result = or i32 %word, %carried
  store i32 %result, ptr addrspace(1) %global
  ret void
}
