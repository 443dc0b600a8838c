# yaml-language-server: $schema=../schemas/r600-atomics.schema.json
# The opcodes that the back end selects for the IR's atomic ops: without a result, then with one.

iadd:     { lds: [LDS_ADD, LDS_ADD_RET],             rat: [ADD, ADD_RTN] }
imin:     { lds: [LDS_MIN_INT, LDS_MIN_INT_RET],     rat: [MIN_INT, MIN_INT_RTN] }
imax:     { lds: [LDS_MAX_INT, LDS_MAX_INT_RET],     rat: [MAX_INT, MAX_INT_RTN] }
umin:     { lds: [LDS_MIN_UINT, LDS_MIN_UINT_RET],   rat: [MIN_UINT, MIN_UINT_RTN] }
umax:     { lds: [LDS_MAX_UINT, LDS_MAX_UINT_RET],   rat: [MAX_UINT, MAX_UINT_RTN] }
iand:     { lds: [LDS_AND, LDS_AND_RET],             rat: [AND, AND_RTN] }
ior:      { lds: [LDS_OR, LDS_OR_RET],               rat: [OR, OR_RTN] }
ixor:     { lds: [LDS_XOR, LDS_XOR_RET],             rat: [XOR, XOR_RTN] }
xchg:     { lds: [LDS_WRITE, LDS_XCHG_RET],          rat: [XCHG_RTN, XCHG_RTN] }
cmpxchg:  { lds: [LDS_CMP_STORE, LDS_CMP_XCHG_RET],  rat: [CMPXCHG_INT, CMPXCHG_INT_RTN] }
inc_wrap: { lds: [LDS_INC, LDS_INC_RET],             rat: [INC_UINT, INC_UINT_RTN] }
dec_wrap: { lds: [LDS_DEC, LDS_DEC_RET],             rat: [DEC_UINT, DEC_UINT_RTN] }
