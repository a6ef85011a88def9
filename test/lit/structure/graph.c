// RUN: check-op-params dump %s | FileCheck %s
#include <stdlib.h>

// CHECK-LABEL: function loops
// CHECK:      block 1
// CHECK-NEXT:   sum#1: int32 = 0
// CHECK-NEXT:   jump -> 2
// CHECK-NEXT: block 2
// CHECK-NEXT:   branch binary[< sum#1 n#2] -> 3 -> 4
// CHECK-NEXT: block 3
// CHECK-NEXT:   switch n#2 -> 5 if 1 -> 6 if 2 -> 4
// CHECK-NEXT: block 4
// CHECK-NEXT:   return sum#1
// CHECK-NEXT: block 5
// CHECK-NEXT:   sum#3: int32 = 1
// CHECK-NEXT:   jump -> 6
// CHECK-NEXT: block 6
// CHECK-NEXT:   unary[post++ sum#1]
// CHECK-NEXT:   jump -> 2
int loops(int n)
{
    int sum = 0;
    for (; sum < n; sum++) {
        switch (n) {
        case 1: { int sum = 1; }
        case 2: break;
        default: goto error;
        }
        if (0)
            abort();
    }
error:
    return sum;
}

// CHECK-LABEL: function expressions
// CHECK:      block 1
// CHECK-NEXT:   branch p#1 -> 2 -> 3
// CHECK-NEXT: block 2
// CHECK-NEXT:   branch unary[* p#1] -> 4 -> 3
// CHECK-NEXT: block 3
// CHECK-NEXT:   stop call[abort]
// CHECK-NEXT: block 4
// CHECK:        unknown(p)
// CHECK-NEXT:   declare %#2
// CHECK-NEXT:   return %#2
int expressions(int *p)
{
    __builtin_expect(!(p && *p), 0) ? abort() : (void)0;
    return *p ?: 1;
}
