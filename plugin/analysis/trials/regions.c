/* Finds, before a run, the objects whose extents the contract gives. */
#include "analysis/contracts/dtypes.h"
#include "analysis/trials/machine.h"
#include "contract/meaning/data.h"

/* A call with more elements than this in one place is not tried. */
enum { MOST_ELEMENTS = 1 << 24 };

Region *add_region(Machine *machine, Object *object, Region region)
{
    object->region = NEW(&machine->memory.scratch, Region);
    *object->region = region;
    if (region.kind != REGION_LOCAL)
        PUSH(machine->memory.arena, machine->regions, object->region);
    machine->outcome.has_empty_data |= region.kind != REGION_DIMS && region.count == 0;
    return object->region;
}

void set_free(Machine *machine, Input *input)
{
    EACH (known, machine->free_inputs) {
        if (*known == input)
            return;
    }
    PUSH(machine->memory.arena, machine->free_inputs, input);
}

static Concrete value_of_part(Machine *machine, const Symbolic *formula)
{
    return formula ? formula_value(&(Reading){.memory = &machine->memory}, formula) : (Concrete){0};
}

/* Also notes in the region what the value comes from. */
static Concrete read_size(Machine *machine, const Symbolic *formula, Region *region)
{
    Reading reading = {.memory = &machine->memory};
    Concrete value = formula ? formula_value(&reading, formula) : (Concrete){0};
    size_t free = 0;
    while (free < COUNT(region->sizes) && region->sizes[free])
        free++;
    for (size_t i = 0; i < reading.read_count; i++) {
        region->inputs |= bit_of_input(&machine->memory, reading.read[i]);
        reading.read[i]->object->is_of_layout |=
            region->kind == REGION_DATA || region->kind == REGION_DIMS;
        if (free < COUNT(region->sizes))
            region->sizes[free++] = reading.read[i];
    }
    if (value.origin)
        origin_of(&machine->memory, value)->is_size = true;
    return value;
}

const Layout *layout_of_tensor(Machine *machine, size_t subject, const Symbolic *tensor)
{
    Layout **known = MAP_SLOT(machine->memory.arena, &machine->layouts, tensor, Layout *);
    if (*known)
        return *known;
    const Assumptions *assumptions = machine->memory.assumptions;
    Unit *unit = assumptions->unit;
    Layout *layout = *known = NEW(machine->memory.arena, Layout);
    *layout =
        layout_at(unit, tensor_type_of(unit, subject_at(assumptions->contract, subject)), tensor);
    for (int64_t axis = 0; layout->dims && axis < HIGHEST_RANK; axis++)
        PUSH(unit->arena, layout->axes,
             dim_at(assumptions->algebra, layout, symbolic_constant(assumptions->algebra, axis)));
    return layout;
}

static void add_dims(Machine *machine, const Layout *layout, Region dims)
{
    Concrete array = value_of_part(machine, layout->dims);
    if (array.object && array.integer == 0) {
        dims.bits = layout->dim_type.bits;
        array.object->is_shown = true;
        array.object->element = layout->dim_type;
        add_region(machine, array.object, dims);
    }
    for (size_t axis = 0; !layout->dims && dims.unset_axes && axis < layout->axes.count; axis++) {
        Input *input =
            origin_of(&machine->memory, value_of_part(machine, layout->axes.items[axis]));
        dims.first_axis = (int64_t)axis;
        dims.bits = input ? width_of(input->type) * 8 : 0;
        if (input && input == input->object->inputs[0] && !input->object->inputs[1])
            add_region(machine, input->object, dims);
    }
}

/* An op may allocate its output where that has no data yet, or only say how large it is to be. */
static bool may_lack_data(const Machine *machine, const ParamContract *subject,
                          const Layout *layout)
{
    const Assumptions *assumptions = machine->memory.assumptions;
    if (subject->kind->family != FAMILY_OUTPUT)
        return false;
    Symbolics tested = tested_pointers(
        assumptions->algebra, summary_of(assumptions->unit, assumptions->contract->op->definition));
    EACH (pointer, tested) {
        if (*pointer == layout->data)
            return true;
    }
    return false;
}

static void add_data(Machine *machine, const Layout *layout, Region data)
{
    const ParamContract *subject = subject_at(machine->memory.assumptions->contract, data.subject);
    Region of_dtype = {0};
    Concrete pointer = value_of_part(machine, layout->data),
             dtype = read_size(machine, layout->dtype, &of_dtype);
    value_of_part(machine, layout->format);
    for (size_t i = 0; i < COUNT(of_dtype.sizes) && of_dtype.sizes[i]; i++) {
        of_dtype.sizes[i]->is_size = false;
        of_dtype.sizes[i]->dtype = layout->dtype;
    }
    data.dtype_formula = layout->dtype;
    data.inputs |= of_dtype.inputs;
    bool has_dtype =
        dtype.kind == CONCRETE_INTEGER && !(subject->unset.fields & COP_FIELD_DTYPE) &&
        !(layout->dtype->kind == SYMBOLIC_CONSTANT && dtype.integer == COP_DTYPE_OTHER);
    data.dtype = has_dtype ? dtype.integer : COP_DTYPE_ABSENT;
    data.bits = data.count < 0 ? 0 : dtype_bits(data.dtype);
    if (!pointer.object || pointer.integer != 0)
        return;
    Input *origin = origin_of(&machine->memory, pointer);
    if (origin && !pointer.object->is_data)
        origin->is_never_null = !may_lack_data(machine, subject, layout);
    pointer.object->is_shown = pointer.object->is_data = true;
    add_region(machine, pointer.object, data);
}

static bool is_possible_dim(const cop_profile *profile, int64_t dim)
{
    return dim >= 0 && dim >= profile->min_dim && dim <= profile->max_dim && dim <= MOST_ELEMENTS;
}

static bool add_tensor(Machine *machine, size_t index, const Symbolic *formula, Concrete pointer,
                       bool is_of_element)
{
    const Assumptions *assumptions = machine->memory.assumptions;
    Unset unset = subject_at(assumptions->contract, index)->unset;
    Object *tensor =
        pointer.object ? struct_at(&machine->memory, pointer.object, pointer.integer) : NULL;
    if (!tensor)
        return true;
    tensor->is_tensor = true;
    tensor->subject = index + 1;
    const Layout *layout = layout_of_tensor(machine, index, formula);
    Region dims = {.kind = REGION_DIMS,
                   .subject = index,
                   .tensor = tensor,
                   .is_of_element = is_of_element},
           data = dims;
    Concrete rank = read_size(machine, layout->rank, &dims);
    if (rank.kind == CONCRETE_INTEGER && (rank.integer < 0 || rank.integer > HIGHEST_RANK))
        return false;
    data.kind = REGION_DATA;
    data.inputs = dims.inputs;
    data.count = rank.kind == CONCRETE_INTEGER ? 1 : -1;
    dims.count = rank.integer;
    for (size_t axis = 0; data.count >= 0 && axis < (size_t)rank.integer; axis++) {
        Concrete dim =
            read_size(machine, axis < layout->axes.count ? layout->axes.items[axis] : NULL, &data);
        dims.unset_axes |= (uint32_t)is_unset_axis(unset, axis, (size_t)rank.integer) << axis;
        if (dim.kind == CONCRETE_INTEGER &&
            (!is_possible_dim(&assumptions->subjects[index].profile, dim.integer) ||
             data.count * dim.integer > MOST_ELEMENTS))
            return false;
        data.count = dim.kind == CONCRETE_INTEGER ? data.count * dim.integer : -1;
    }
    dims.unset_axes |= unset.fields & COP_FIELD_SHAPE ? UINT32_MAX : 0;
    data.is_unset = dims.unset_axes != 0;
    if (rank.kind == CONCRETE_INTEGER)
        add_dims(machine, layout, dims);
    add_data(machine, layout, data);
    return true;
}

static bool add_element_tensors(Machine *machine, size_t index, int64_t count)
{
    const Assumptions *assumptions = machine->memory.assumptions;
    for (int64_t i = 0; i < count && i < DISTINCT_ELEMENTS; i++) {
        const Symbolic *item =
            item_formula(assumptions->algebra, &assumptions->subjects[index].list,
                         symbolic_constant(assumptions->algebra, i));
        Concrete pointer = value_of_part(machine, item);
        Input *origin = origin_of(&machine->memory, pointer);
        if (origin && subject_at(assumptions->contract, index)->is_nullable) {
            origin->optional = index + 1;
            set_free(machine, origin);
        }
        if (!add_tensor(machine, index, item, pointer, true))
            return false;
    }
    return true;
}

static bool add_list(Machine *machine, size_t index)
{
    const Assumptions *assumptions = machine->memory.assumptions;
    const ParamContract *subject = subject_at(assumptions->contract, index);
    const ListFormula *list = &assumptions->subjects[index].list;
    Region region = {.kind = subject->fit.is_buffer ? REGION_BUFFER : REGION_LIST,
                     .subject = index};
    Concrete pointer = value_of_part(machine, list->address),
             size = read_size(machine, list->size, &region);
    if (!pointer.object || pointer.integer != 0)
        return true;
    if (size.kind == CONCRETE_INTEGER && (size.integer < 0 || size.integer > MOST_ELEMENTS))
        return false;
    pointer.object->is_shown = true;
    pointer.object->is_data =
        subject->fit.is_buffer || scalar_of(list->element).category == TYPE_REAL;
    pointer.object->subject = index + 1;
    if (list->element->category != TYPE_VOID)
        pointer.object->element = scalar_of(list->element);
    region.count = size.kind == CONCRETE_INTEGER ? size.integer : -1;
    region.bits = region.count < 0 ? 0 : size_of(list->element) * 8;
    add_region(machine, pointer.object, region);
    return !holds_tensors(subject) || add_element_tensors(machine, index, region.count);
}

bool find_regions(Machine *machine)
{
    const Assumptions *assumptions = machine->memory.assumptions;
    for (size_t i = 0; i < subject_count(assumptions->contract); i++) {
        const ParamContract *subject = subject_at(assumptions->contract, i);
        const AssumedSubject *assumed = &assumptions->subjects[i];
        Concrete value = value_of_part(machine, assumed->value);
        Input *origin = origin_of(&machine->memory, value);
        if (origin && may_be_absent(subject)) {
            origin->optional = i + 1;
            set_free(machine, origin);
        }
        Object *own = value.object ? value.object
                      : origin && origin == origin->object->inputs[0] && !origin->object->region
                          ? origin->object
                          : NULL;
        if (own && subject->at && own->parent)
            own->subject = i + 1;
        bool is_possible = assumed->list.size
                               ? add_list(machine, i)
                               : !holds_tensors(subject) ||
                                     subject->kind->presence == PRESENCE_DYNAMIC ||
                                     add_tensor(machine, i, assumed->value, value, false);
        if (!is_possible)
            return false;
    }
    return true;
}
