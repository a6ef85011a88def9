/* Reads types. */
#include "clang/reader.h"

namespace cop {
namespace {

TypeCategory categoryOf(const clang::Type &type)
{
    using Builtin = clang::BuiltinType;
    if (type.isPointerType() || type.isArrayType())
        return TYPE_POINTER;
    if (type.isEnumeralType())
        return TYPE_ENUM;
    if (type.isRecordType())
        return type.isUnionType() ? TYPE_UNION : TYPE_STRUCT;
    if (type.isFunctionType())
        return TYPE_FUNCTION;
    const auto *builtin = llvm::dyn_cast<Builtin>(&type);
    switch (builtin ? builtin->getKind() : Builtin::Dependent) {
    case Builtin::Void: return TYPE_VOID;
    case Builtin::Bool: return TYPE_BOOL;
    case Builtin::Char_S:
    case Builtin::Char_U: return TYPE_CHAR;
    case Builtin::Float:
    case Builtin::Double: return TYPE_REAL;
    default: return builtin && builtin->isInteger() ? TYPE_INTEGER : TYPE_OTHER;
    }
}

} // namespace

const ::Type *AstReader::readType(clang::QualType written)
{
    if (const ::Type *known = types.lookup(written.getAsOpaquePtr()))
        return known;
    auto *type = NEW(&arena, ::Type);
    type->spelling = type->canonical = "";
    if (written.isNull())
        return types[nullptr] = type;
    if (written->isReferenceType())
        return readType(written.getCanonicalType().getNonReferenceType());

    const clang::QualType canonical = written.getCanonicalType();
    const clang::PrintingPolicy policy(ast.getLangOpts());
    type->category = categoryOf(*canonical);
    type->spelling = copy(written.getAsString(policy));
    type->canonical = copy(canonical.getAsString(policy));
    type->is_const = canonical.isConstQualified();
    type->is_volatile = canonical.isVolatileQualified();
    type->is_array = canonical->isArrayType();
    type->is_scoped = canonical->isScopedEnumeralType();
    type->is_incomplete = canonical->isIncompleteType();
    type->native = canonical.getTypePtr();
    if (type->is_array) {
        const clang::ConstantArrayType *sized = ast.getAsConstantArrayType(canonical);
        type->target = readType(ast.getAsArrayType(canonical)->getElementType());
        type->array_size = sized ? sized->getSize().getZExtValue() : 0;
    } else if (type->category == TYPE_POINTER) {
        type->target = readType(written->getPointeeType());
    } else if (type->category == TYPE_FUNCTION) {
        const auto *prototype = written->getAs<clang::FunctionProtoType>();
        type->target = readType(written->castAs<clang::FunctionType>()->getReturnType());
        type->takes_more = !prototype || prototype->isVariadic();
        for (unsigned i = 0; prototype && i < prototype->getNumParams(); i++)
            PUSH(&arena, type->params, readType(prototype->getParamType(i)));
    } else if (type->category >= TYPE_BOOL && type->category <= TYPE_REAL &&
               !canonical->isIncompleteType()) {
        type->bits = static_cast<unsigned>(ast.getTypeSize(canonical));
        type->is_signed = canonical->isSignedIntegerOrEnumerationType();
    }
    return types[written.getAsOpaquePtr()] = type;
}

Fields AstReader::readFields(const ::Type &type)
{
    const auto known = fields.find(type.native);
    if (known != fields.end())
        return known->second;
    Fields read = {};
    const clang::RecordDecl *record =
        static_cast<const clang::Type *>(type.native)->getAsRecordDecl();
    if (!record || !record->getDefinition())
        return read;
    for (const clang::FieldDecl *field : record->getDefinition()->fields()) {
        auto *own = NEW(&arena, ::Type);
        *own = *readType(field->getType());
        if (field->isBitField())
            own->bits = static_cast<unsigned>(
                field->getBitWidth()->EvaluateKnownConstInt(ast).getZExtValue());
        const clang::SourceManager &files = ast.getSourceManager();
        const char *file = copy(files.getFilename(files.getExpansionLoc(field->getLocation())));
        /* An initialiser passes over an unnamed bit-field. */
        if (!field->isBitField() || !field->getName().empty())
            PUSH(&arena, read, Field{copy(field->getName()), own, field->isBitField(), file});
    }
    return fields[type.native] = read;
}

} // namespace cop
