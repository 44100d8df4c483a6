// Mend a seek through packed audio
//
// A voice recorder stores samples of PARAM_BITS bits with no gaps. seek() should return the
// position that lies `samples` samples after `from`, or before it if `samples` is negative. The
// result is always inside the recording, which may be terabytes long.
//
// Fast-forward works, on short recordings. Find the two bugs and mend them, with integers alone
// and without the library's own functions (bl_...).

#include "given.h"

position seek(position from, int64_t samples) {
    const int bits = (int)(from.bit + samples * PARAM_BITS);
    return (position){from.byte + bits / 8, bits % 8};
}
