// RUN: echo 'rules: {op-params-body-dtype: warning}' > .check-op-params.yaml
// RUN: %lint %s -DCOP_AUTO_INJECT -DCOP_PROFILE=cop_profile_generic %cflags
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "blob.h"

// CHECK: :[[@LINE+2]]:{{.*}}warning: input 'x' of 'any' has its data used as float32 here, while its dtype may be int32 [op-params-body-dtype]
// CHECK: note: test it, or add `dtype = float32`
CHECK_OP_PARAMS(REQUIRED_INPUT) int any(const struct blob *x) { return *(float *)x->data > 0; }
// CHECK: :[[@LINE+1]]:{{.*}}may be int8
CHECK_OP_PARAMS(REQUIRED_OUTPUT(dtype = {float32, int8})) int ours(cop_tensor *y) { *(float *)y->data = 0; return 0; }

CHECK_OP_PARAMS(REQUIRED_INPUT) int each(const struct blob *x) { return x->type == BLOB_FLOAT ? *(float *)x->data > 0 : *(int32_t *)x->data; }
CHECK_OP_PARAMS(REQUIRED_INPUT) int bytes(const struct blob *x) { return *(unsigned char *)x->data; }
CHECK_OP_PARAMS(REQUIRED_INPUT(dtype = int32), REQUIRED_OUTPUT(dtype = x.dtype))
int same(const struct blob *x, struct blob *y) { return *(int32_t *)y->data = *(int32_t *)x->data; }
static const bool IS_REAL[] = {true, false};
CHECK_OP_PARAMS(REQUIRED_INPUT) int by_table(const struct blob *x) { return IS_REAL[x->type] && *(float *)x->data > 0; }

#include <check_op_params/dlpack.h>
// CHECK: :[[@LINE+2]]:{{.*}}of 'dlpack' has its data used as float32
// CHECK: note: test it, or add `dtype = float32`
CHECK_OP_PARAMS(REQUIRED_INPUT) int dlpack(const DLTensor *x) { return *(float *)x->data > 0; }
CHECK_OP_PARAMS(REQUIRED_INPUT(dtype = float32)) int said(const DLTensor *x) { return *(float *)x->data > 0; }
