; A loop, a branch, and most of the ALU opcodes that LLVM selects on every class.
define amdgpu_ps void @main(<4 x float> inreg %a, <4 x float> inreg %b) {
entry:
  %x = extractelement <4 x float> %a, i32 0
  %y = extractelement <4 x float> %a, i32 1
  %z = extractelement <4 x float> %b, i32 2
  %dot = call float @llvm.r600.dot4(<4 x float> %a, <4 x float> %b)
  %floor = call float @llvm.floor.f32(float %x)
  %ceil = call float @llvm.ceil.f32(float %y)
  %round = call float @llvm.rint.f32(float %z)
  %exp = call float @llvm.exp2.f32(float %floor)
  %log = call float @llvm.log2.f32(float %ceil)
  %sin = call float @llvm.sin.f32(float %round)
  %cos = call float @llvm.cos.f32(float %dot)
  %abs = call float @llvm.fabs.f32(float %log)
  %difference = fsub float %exp, %abs
  %quotient = fdiv float %sin, %cos
  %root = call float @llvm.r600.recipsqrt.ieee.f32(float %quotient)
  %greater = call float @llvm.maxnum.f32(float %root, float %difference)
  %signed = fptosi float %greater to i32
  %unsigned = fptoui float %y to i32
  br label %loop

loop:
  %sum = phi i32 [ %signed, %entry ], [ %next, %loop ]
  %product = mul i32 %sum, %unsigned
  %left = shl i32 %product, %signed
  %right = ashr i32 %left, 3
  %logical = lshr i32 %product, 5
  %mixed = xor i32 %right, %logical
  %least = call i32 @llvm.umin.i32(i32 %mixed, i32 %unsigned)
  %most = call i32 @llvm.smax.i32(i32 %least, i32 -77)
  %masked = and i32 %most, 65535
  %next = sub i32 %masked, %sum
  %again = icmp sgt i32 %next, 1000
  br i1 %again, label %loop, label %exit

exit:
  %asSigned = sitofp i32 %next to float
  %asUnsigned = uitofp i32 %mixed to float
  %isLess = fcmp olt float %asSigned, %z
  %chosen = select i1 %isLess, float %asUnsigned, float 2.5
  %first = insertelement <4 x float> %a, float %chosen, i32 0
  %texel = call <4 x float> @llvm.r600.tex(<4 x float> %first, i32 0, i32 0, i32 0, i32 3, i32 2, i32 1, i32 1, i32 1, i32 1)
  call void @llvm.r600.store.swizzle(<4 x float> %texel, i32 0, i32 0)
  ret void
}
