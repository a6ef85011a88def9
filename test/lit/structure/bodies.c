// RUN: check-op-params dump --bodies %s | FileCheck %s

// CHECK: routine steps
// CHECK: go by <(slot1, 0) to
// CHECK: /(slot0, slot1)
// CHECK: summary steps
// CHECK-NEXT: divides by p1, when not (p1 < 0)
// CHECK-NEXT: succeeds when always
// CHECK-NEXT: gives (not (p1 < 0) ? (p0 / p1) : 0)
static int steps(int size, int step)
{
    return step < 0 ? 0 : size / step;
}

struct options {
    int stride;
};

// CHECK: summary caller
// CHECK-NEXT: follows p0, when always
// CHECK: divides by load(p0.stride), when
int caller(const struct options *p)
{
    return steps(8, p->stride);
}
