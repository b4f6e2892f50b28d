//! Declarations as written, to resolved types and initial values.
//!
//! Nothing here fails: what cannot be resolved carries its diagnostic, and costs only those who use it.

use std::sync::{Arc, PoisonError};

use super::constant::value_of;
use super::{ArrayType, Declared, Field, GlobalId, Initial, PouId, Project, StructType, Type};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::iec::{DEFAULT_STRING_LENGTH, Elementary, Enumeration, Scalar};
use crate::syntax::{
    Bounds, EnumValue, Expr, Ident, Initializer, Name, PouKind, Repeated, TypeKind, TypeSpec, Variable,
};

/// How many declarations may wait on each other: types within types, constants from constants.
const MAX_CHAIN: usize = 64;

impl Project {
    /// A variable of the POU `scope`, or with `None` a global.
    pub fn declared(&self, scope: Option<PouId>, variable: &Variable) -> Declared {
        Resolver::new(self).variable(scope, variable)
    }

    pub fn declared_global(&self, global: GlobalId) -> Declared {
        self.declared(None, &self[global].variable)
    }

    /// A type as written within the POU `scope`, whose constants its bounds may use.
    pub fn resolve_type(&self, scope: Option<PouId>, spec: &TypeSpec) -> Declared {
        Resolver::new(self).spec(scope, spec, &Name::default())
    }

    /// A field of a structure or a variable of an instance, with the first value that it has in `outer`.
    pub fn member(&self, outer: &Declared, name: &Name) -> Option<Declared> {
        Resolver::new(self).member(outer, name)
    }

    /// A type in words, for messages.
    pub fn type_name(&self, ty: &Type) -> String {
        match ty {
            Type::Scalar(scalar) => scalar.to_string(),
            Type::Array(array) => {
                let bounds: Vec<String> =
                    array.dimensions.iter().map(|(low, high)| format!("{low}..{high}")).collect();
                format!("ARRAY[{}] OF {}", bounds.join(", "), self.type_name(&array.element.ty))
            }
            Type::Struct(structure) if structure.name.as_str().is_empty() => "STRUCT".to_owned(),
            Type::Struct(structure) => structure.name.to_string(),
            Type::Instance(pou) => self[*pou].name.to_string(),
            Type::Unusable(_) => "an unknown type".to_owned(),
        }
    }
}

pub(super) struct Resolver<'p> {
    pub project: &'p Project,
    /// The declarations being resolved, innermost last.
    open: Vec<(Span, Name)>,
}

impl<'p> Resolver<'p> {
    pub fn new(project: &'p Project) -> Self {
        Self { project, open: Vec::new() }
    }

    /// Resolves each declaration once, and refuses one that depends on itself.
    fn once(&mut self, name: &Ident, resolve: impl FnOnce(&mut Self) -> Declared) -> Declared {
        let key = (name.span, name.name.clone());
        let known = || self.project.resolved.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(declared) = known().get(&key) {
            return declared.clone();
        }
        if self.open.contains(&key) {
            let error = Diagnostic::error(Code::Recursion, format!("`{name}` is defined in terms of itself"));
            return Type::Unusable(error.at(name.span)).into();
        }
        if self.open.len() == MAX_CHAIN {
            let message = format!("`{name}` ends a chain of more than {MAX_CHAIN} declarations");
            return Type::Unusable(Diagnostic::error(Code::LimitExceeded, message).at(name.span)).into();
        }
        self.open.push(key.clone());
        let declared = resolve(self);
        self.open.pop();
        self.project.resolved.0.lock().unwrap_or_else(PoisonError::into_inner).insert(key, declared.clone());
        declared
    }

    pub fn variable(&mut self, scope: Option<PouId>, variable: &Variable) -> Declared {
        self.once(&variable.name, |this| {
            let declared = match variable.ty.kind {
                TypeKind::Missing => unusable(
                    Code::UnknownType,
                    format!("`{}` has no type", variable.name),
                    variable.name.span,
                ),
                _ => this.spec(scope, &variable.ty, &Name::default()),
            };
            this.initialised(scope, declared, variable.initial.as_ref(), variable.name.span)
        })
    }

    pub fn type_declaration(&mut self, index: usize) -> Declared {
        let declaration = &self.project.types[index];
        self.once(&declaration.name, |this| {
            let declared = this.spec(None, &declaration.ty, &declaration.name.name);
            this.initialised(None, declared, declaration.initial.as_ref(), declaration.name.span)
        })
    }

    pub fn member(&mut self, outer: &Declared, name: &Name) -> Option<Declared> {
        match &outer.ty {
            Type::Struct(structure) => {
                let field = structure.fields.iter().find(|field| field.name.name == *name)?;
                Some(outer.part(name, &field.declared))
            }
            Type::Instance(pou) => {
                let variable = self.project.variable(*pou, name)?;
                Some(outer.part(&variable.name.name, &self.variable(Some(*pou), variable)))
            }
            _ => None,
        }
    }

    /// `name` is that of the type declaration that `spec` is the whole of, else empty.
    fn spec(&mut self, scope: Option<PouId>, spec: &TypeSpec, name: &Name) -> Declared {
        let unsupported =
            |what: &str| Ok(unusable(Code::Unsupported, format!("{what} are not supported"), spec.span));
        let scalar = |scalar: Scalar| Declared::from(Type::Scalar(scalar));
        let resolved = match &spec.kind {
            TypeKind::Elementary(ty) => Ok(scalar((*ty).into())),
            TypeKind::String { wide, length } => self.text(scope, *wide, length.as_deref()).map(scalar),
            TypeKind::Named(name) => self.named(&Ident::new(name.clone(), spec.span)),
            TypeKind::Subrange { base, bounds } => self.subrange(scope, *base, bounds).map(scalar),
            TypeKind::Enum { base, values } => {
                self.enumeration(scope, name, *base, values, spec.span).map(scalar)
            }
            TypeKind::Array { dimensions, .. } if dimensions.is_empty() => {
                unsupported("arrays of open length")
            }
            TypeKind::Array { dimensions, element } => self.array(scope, dimensions, element),
            TypeKind::Struct { extends, fields } => self.structure(scope, name, extends.as_ref(), fields),
            TypeKind::Union(_) => unsupported("unions"),
            TypeKind::Pointer(_) => unsupported("pointers"),
            TypeKind::Reference(_) => unsupported("references"),
            TypeKind::Missing => {
                Ok(unusable(Code::UnknownType, "the file gives no type here".into(), spec.span))
            }
        };
        match resolved {
            // Types that are resolved already can be stacked without end, and their users recurse.
            Ok(declared) if declared.ty.depth() > MAX_CHAIN => unusable(
                Code::LimitExceeded,
                format!("this type is nested more than {MAX_CHAIN} deep"),
                spec.span,
            ),
            resolved => resolved.unwrap_or_else(|problem| Type::Unusable(problem).into()),
        }
    }

    pub fn named(&mut self, name: &Ident) -> Result<Declared, Diagnostic> {
        let project = self.project;
        let ty = project.type_names.find(name, |_| true)?;
        let pou = project.pou_names.find(name, |id| project[id].kind != PouKind::Function);
        let own = |declared_at: &Ident| declared_at.span.file == name.span.file;
        match (ty, pou) {
            (Some(index), Ok(Some(pou))) if own(&project[pou].name) && !own(&project.types[index].name) => {
                Ok(Type::Instance(pou).into())
            }
            (Some(index), _) => Ok(self.type_declaration(index)),
            (None, Ok(Some(pou))) if project[pou].kind == PouKind::Interface => Err(Diagnostic::error(
                Code::Unsupported,
                format!("`{name}` is an interface, and those are not supported"),
            )
            .at(name.span)),
            (None, Ok(Some(pou))) => Ok(Type::Instance(pou).into()),
            (None, Err(ambiguous)) => Err(ambiguous),
            (None, Ok(None)) => {
                Err(Diagnostic::error(Code::UnknownType, format!("the type `{name}` is not defined"))
                    .at(name.span)
                    .help(format!("add the file that defines it with --lib; if it is a function block, `--stub {name}` runs without it")))
            }
        }
    }

    fn text(
        &mut self,
        scope: Option<PouId>,
        wide: bool,
        length: Option<&Expr>,
    ) -> Result<Scalar, Diagnostic> {
        let capacity =
            length.map(|length| self.whole_number(scope, length, "a string's length")).transpose()?;
        Ok(Scalar::Text { wide, capacity: capacity.unwrap_or(DEFAULT_STRING_LENGTH) })
    }

    fn bounds<T: TryFrom<i128> + Ord>(
        &mut self,
        scope: Option<PouId>,
        bounds: &Bounds,
    ) -> Result<(T, T), Diagnostic> {
        let low = self.whole_number(scope, &bounds.low, "a bound")?;
        let high = self.whole_number(scope, &bounds.high, "a bound")?;
        if low > high {
            return Err(Diagnostic::error(Code::BadValue, "the lower bound is above the upper one")
                .at(bounds.low.span));
        }
        Ok((low, high))
    }

    fn subrange(
        &mut self,
        scope: Option<PouId>,
        base: Elementary,
        bounds: &Bounds,
    ) -> Result<Scalar, Diagnostic> {
        let (low, high) = self.bounds(scope, bounds)?;
        if !base.range().is_some_and(|(least, greatest)| least <= low && high <= greatest) {
            let message = format!("{low}..{high} is not a subrange of {base}");
            return Err(Diagnostic::error(Code::BadValue, message).at(bounds.low.span));
        }
        Ok(Scalar::Subrange { base, low, high })
    }

    fn enumeration(
        &mut self,
        scope: Option<PouId>,
        name: &Name,
        base: Option<Elementary>,
        written: &[EnumValue],
        span: Span,
    ) -> Result<Scalar, Diagnostic> {
        let base = base.filter(|base| base.is_integral()).unwrap_or(Elementary::Int);
        let mut enumeration = Enumeration { name: name.to_string(), base, values: Vec::new() };
        for value in written {
            let number = match &value.number {
                Some(number) => match value_of(number, &enumeration) {
                    Some(earlier) => earlier,
                    None => self.whole_number(scope, number, "an enumeration value")?,
                },
                None => enumeration.values.last().map_or(0, |last| last.1 + 1),
            };
            enumeration.values.push((value.name.to_string(), base.wrap(number)));
        }
        if enumeration.values.is_empty() {
            return Err(Diagnostic::error(Code::BadValue, "this enumeration has no values").at(span));
        }
        Ok(Scalar::Enum(Arc::new(enumeration)))
    }

    fn array(
        &mut self,
        scope: Option<PouId>,
        dimensions: &[Bounds],
        element: &TypeSpec,
    ) -> Result<Declared, Diagnostic> {
        let dimensions =
            dimensions.iter().map(|bounds| self.bounds(scope, bounds)).collect::<Result<_, _>>()?;
        let element = self.spec(scope, element, &Name::default());
        Ok(Type::Array(Arc::new(ArrayType { depth: element.ty.depth() + 1, dimensions, element })).into())
    }

    fn structure(
        &mut self,
        scope: Option<PouId>,
        name: &Name,
        extends: Option<&Ident>,
        written: &[Variable],
    ) -> Result<Declared, Diagnostic> {
        let mut fields = match extends
            .map(|base| Ok::<_, Diagnostic>((base, self.named(base)?.ty)))
            .transpose()?
        {
            None => Vec::new(),
            Some((_, Type::Struct(base))) => base.fields.clone(),
            Some((_, Type::Unusable(problem))) => return Err(problem),
            Some((base, _)) => {
                return Err(Diagnostic::error(Code::TypeMismatch, format!("`{base}` is not a structure"))
                    .at(base.span));
            }
        };
        fields.extend(written.iter().map(|field| Field {
            name: field.name.clone(),
            declared: self.variable(scope, field),
            comment: field.comment.clone(),
        }));
        Ok(Type::Struct(Arc::new(StructType::new(name.clone(), fields))).into())
    }

    fn initialised(
        &mut self,
        scope: Option<PouId>,
        declared: Declared,
        written: Option<&Initializer>,
        at: Span,
    ) -> Declared {
        let stated =
            written.map_or(Initial::Unstated, |written| self.initial(scope, &declared.ty, written, at));
        Declared { initial: stated.over(&declared.initial), ty: declared.ty }
    }

    fn initial(&mut self, scope: Option<PouId>, ty: &Type, written: &Initializer, at: Span) -> Initial {
        let resolved = match (ty, written) {
            (Type::Unusable(_), _) => Ok(Initial::Unstated),
            (_, Initializer::Value(value)) => self.initial_value(scope, ty, value),
            (Type::Array(array), Initializer::Array(runs)) => self.elements(scope, array, runs, at),
            (Type::Struct(_) | Type::Instance(_), Initializer::Struct(fields)) => {
                self.fields(scope, ty, fields)
            }
            _ => {
                let message = format!("this initial value does not fit {}", self.project.type_name(ty));
                Err(Diagnostic::error(Code::TypeMismatch, message).at(at))
            }
        };
        resolved.unwrap_or_else(Initial::Invalid)
    }

    fn elements(
        &mut self,
        scope: Option<PouId>,
        array: &ArrayType,
        written: &[Repeated],
        at: Span,
    ) -> Result<Initial, Diagnostic> {
        let (mut runs, mut end) = (Vec::new(), 0u64);
        for run in written {
            let count =
                run.count.as_ref().map(|count| self.whole_number(scope, count, "a count")).transpose()?;
            end = end.saturating_add(count.unwrap_or(1));
            let value = run.value.as_ref().map(|value| self.initial(scope, &array.element.ty, value, at));
            runs.push((end, value.unwrap_or_default()));
        }
        if end > array.element_count() {
            let message = format!("{end} initial values are given for {} elements", array.element_count());
            return Err(Diagnostic::error(Code::BadValue, message).at(at));
        }
        Ok(Initial::Elements(runs.into()))
    }

    fn fields(
        &mut self,
        scope: Option<PouId>,
        ty: &Type,
        written: &[(Ident, Initializer)],
    ) -> Result<Initial, Diagnostic> {
        let mut fields = Vec::new();
        for (name, value) in written {
            let Some(member) = self.member(&ty.clone().into(), &name.name) else {
                let message = format!("{} has no `{name}`", self.project.type_name(ty));
                return Err(Diagnostic::error(Code::UnknownName, message).at(name.span));
            };
            let own_spelling = match ty {
                Type::Instance(pou) => self.project.variable(*pou, &name.name).map_or(name, |pin| &pin.name),
                _ => name,
            };
            fields.push((own_spelling.name.clone(), self.initial(scope, &member.ty, value, name.span)));
        }
        Ok(Initial::Fields(fields.into()))
    }
}

fn unusable(code: Code, message: String, span: Span) -> Declared {
    Type::Unusable(Diagnostic::error(code, message).at(span)).into()
}
