/* The checks once more, for COP_NO_MESSAGES: the same verdicts, and no words. */
#define COP_QUIET

/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "../tensors/dims.c"
#include "../tensors/tensor.c"
#include "../values/attributes.c"
#include "../values/kernel_name.c"
/* NOLINTEND(bugprone-suspicious-include) */
