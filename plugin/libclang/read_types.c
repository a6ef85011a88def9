/* Reads types. */
#include "libclang/reading.h"

static TypeCategory category_of(CXType canonical)
{
    switch (canonical.kind) {
    case CXType_Void: return TYPE_VOID;
    case CXType_Bool: return TYPE_BOOL;
    case CXType_Char_S:
    case CXType_Char_U: return TYPE_CHAR;
    case CXType_Enum: return TYPE_ENUM;
    case CXType_Float:
    case CXType_Double: return TYPE_REAL;
    case CXType_Pointer:
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_VariableArray: return TYPE_POINTER;
    case CXType_FunctionProto:
    case CXType_FunctionNoProto: return TYPE_FUNCTION;
    case CXType_Record:
        return clang_getTypeDeclaration(canonical).kind == CXCursor_UnionDecl ? TYPE_UNION
                                                                              : TYPE_STRUCT;
    default:
        return canonical.kind >= CXType_UChar && canonical.kind <= CXType_Int128 ? TYPE_INTEGER
                                                                                 : TYPE_OTHER;
    }
}

static bool is_incomplete(CXType canonical)
{
    return canonical.kind == CXType_Void || canonical.kind == CXType_IncompleteArray ||
           (canonical.kind == CXType_Record &&
            clang_Cursor_isNull(clang_getCursorDefinition(clang_getTypeDeclaration(canonical))));
}

static void read_number(Type *type, CXType canonical)
{
    if (canonical.kind == CXType_Enum)
        canonical = clang_getCanonicalType(
            clang_getEnumDeclIntegerType(clang_getTypeDeclaration(canonical)));
    long long size = clang_Type_getSizeOf(canonical);
    type->bits = size > 0 ? (unsigned)size * 8 : 0;
    type->is_signed = canonical.kind >= CXType_Char_S && canonical.kind <= CXType_Int128;
}

static void read_target(Reading *reading, Type *type, CXType written, CXType canonical)
{
    type->is_array = canonical.kind != CXType_Pointer;
    if (!type->is_array) {
        type->target = read_type(
            reading, clang_getPointeeType(written.kind == CXType_Pointer ? written : canonical));
        return;
    }
    /* A canonical array holds the qualifiers of its elements. */
    Type *element = NEW(reading->arena, Type);
    *element = *read_type(reading, clang_getArrayElementType(canonical));
    element->is_const = element->is_const || type->is_const;
    type->target = element;
    long long size = clang_getArraySize(canonical);
    type->array_size = size > 0 ? (size_t)size : 0;
}

static void read_function_type(Reading *reading, Type *type, CXType written)
{
    type->target = read_type(reading, clang_getResultType(written));
    type->takes_more = clang_isFunctionTypeVariadic(written);
    for (int i = 0; i < clang_getNumArgTypes(written); i++)
        PUSH(reading->arena, type->params,
             read_type(reading, clang_getArgType(written, (unsigned)i)));
}

const Type *read_type(Reading *reading, CXType written)
{
    Arena *arena = reading->arena;
    Type *type =
        map_get_bytes(&reading->types, (const void *)&written.data[0], sizeof written.data[0]);
    if (type)
        return type;
    CXType canonical = clang_getCanonicalType(written);
    if (canonical.kind == CXType_LValueReference || canonical.kind == CXType_RValueReference)
        return read_type(reading, clang_getPointeeType(canonical));

    CXType *native = NEW(arena, CXType);
    *native = canonical;
    type = NEW(arena, Type);
    *type = (Type){.category = category_of(canonical),
                   .spelling = take_string(arena, clang_getTypeSpelling(written)),
                   .canonical = take_string(arena, clang_getTypeSpelling(canonical)),
                   .is_const = clang_isConstQualifiedType(canonical),
                   .is_volatile = clang_isVolatileQualifiedType(canonical),
                   .is_scoped = canonical.kind == CXType_Enum &&
                                clang_EnumDecl_isScoped(clang_getTypeDeclaration(canonical)),
                   .is_incomplete = is_incomplete(canonical),
                   .native = native};
    if (type->category == TYPE_POINTER)
        read_target(reading, type, written, canonical);
    else if (type->category == TYPE_FUNCTION)
        read_function_type(reading, type, written);
    else if (type->category >= TYPE_BOOL && type->category <= TYPE_REAL)
        read_number(type, canonical);
    map_put_bytes(arena, &reading->types, (const void *)&written.data[0], sizeof written.data[0],
                  type);
    return type;
}

typedef struct {
    Reading *reading;
    Fields fields;
} FieldList;

static enum CXVisitorResult add_field(CXCursor cursor, CXClientData data)
{
    FieldList *list = data;
    Arena *arena = list->reading->arena;
    const char *name = take_string(arena, clang_getCursorSpelling(cursor));
    CXFile file = NULL;
    clang_getExpansionLocation(clang_getCursorLocation(cursor), &file, NULL, NULL, NULL);
    Type *type = NEW(arena, Type);
    *type = *read_type(list->reading, clang_getCursorType(cursor));
    if (clang_Cursor_isBitField(cursor))
        type->bits = (unsigned)clang_getFieldDeclBitWidth(cursor);

    /* An initialiser passes over an unnamed bit-field. Newer Clangs describe an anonymous member.
     */
    if (*name || !clang_Cursor_isBitField(cursor))
        PUSH(arena, list->fields,
             (Field){ends_with(name, ")") ? "" : name, type, clang_Cursor_isBitField(cursor),
                     file ? take_string(arena, clang_getFileName(file)) : ""});
    return CXVisit_Continue;
}

Fields read_fields(Unit *unit, const Type *type)
{
    Reading *reading = unit->native;
    FieldList *list =
        map_get_bytes(&reading->fields, (const void *)&type->native, sizeof type->native);
    if (!list) {
        list = NEW(unit->arena, FieldList);
        list->reading = reading;
        clang_Type_visitFields(*(const CXType *)type->native, add_field, list);
        map_put_bytes(unit->arena, &reading->fields, (const void *)&type->native,
                      sizeof type->native, list);
    }
    return list->fields;
}

typedef struct {
    Arena *arena;
    bool is_signed;
    Enumerators enumerators;
} EnumeratorList;

static enum CXChildVisitResult add_enumerator(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    EnumeratorList *list = data;
    if (cursor.kind == CXCursor_EnumConstantDecl)
        PUSH(list->arena, list->enumerators,
             (Enumerator){take_string(list->arena, clang_getCursorSpelling(cursor)),
                          list->is_signed
                              ? clang_getEnumConstantDeclValue(cursor)
                              : (int64_t)clang_getEnumConstantDeclUnsignedValue(cursor)});
    return CXChildVisit_Continue;
}

Enumerators read_enumerators(Unit *unit, const Type *type)
{
    EnumeratorList list = {unit->arena, type->is_signed, {0}};
    CXCursor declaration = clang_getTypeDeclaration(*(const CXType *)type->native);
    clang_visitChildren(clang_getCursorDefinition(declaration), add_enumerator, &list);
    return list.enumerators;
}
