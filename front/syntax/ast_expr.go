package syntax

import "math/big"

// An Expr is a pointer to one of the structs in this file, a *Function or a *Class.
type Expr interface {
	Node
	base() *ExprBase
}

// ExprBase is the part that all expressions share.
type ExprBase struct {
	Start Pos

	// Parenthesized matters only to the parser: its effects on names and optional chains are already
	// in the tree.
	Parenthesized bool
}

func (e *ExprBase) Pos() Pos        { return e.Start }
func (e *ExprBase) base() *ExprBase { return e }

// A Target is what a declaration binds or an assignment writes: an *Ident, an *ArrayPattern or an
// *ObjectPattern; in an assignment also a *Member, *Index, *PrivateMember or *SuperMember. In sloppy
// code the whole target of an assignment, update, for-in or for-of may be a *Call, which is made and
// then throws a ReferenceError (Annex B.3.9).
type Target = Expr

type (
	// An Ident mentions or declares a variable. "undefined" and "arguments" are Idents too.
	Ident struct {
		ExprBase
		Ref  Ref
		Name string
	}

	// A PrivateName is #x, with the # in its Name. It stands as a member's key and left of "in".
	PrivateName struct {
		ExprBase
		Ref  Ref
		Name string
	}

	// This and NewTarget refer to hidden bindings of the nearest function that is not an arrow.
	This struct {
		ExprBase
		Ref Ref
	}
	NewTarget struct {
		ExprBase
		Ref Ref
	}
	ImportMeta struct{ ExprBase }

	Null    struct{ ExprBase }
	Boolean struct {
		ExprBase
		Value bool
	}
	Number struct {
		ExprBase
		Value float64
	}
	BigInt struct {
		ExprBase
		Value *big.Int
	}
	String struct {
		ExprBase
		Value string
	}

	// A RegExp has valid Flags. Its Pattern is not checked.
	RegExp struct {
		ExprBase
		Pattern, Flags string
	}

	// A Template has one more part than it has expressions. With a Tag it is a call, reported at At.
	Template struct {
		ExprBase
		At    Pos
		Tag   Expr
		Parts []TemplatePart
		Exprs []Expr
	}

	// An Array's elements are nil for holes, and may be *Spread.
	Array struct {
		ExprBase
		Elements []Expr

		commaAfterSpread bool
	}

	// An Object is an object literal. When a method in it mentions super, it has a scope that holds
	// its home object.
	Object struct {
		ExprBase
		Properties []Property
		UsesSuper  bool

		commaAfterSpread bool
	}

	// A Spread is ...Value among arguments or array elements.
	Spread struct {
		ExprBase
		Value Expr
	}

	// A Member is Object.Name. At is the name.
	Member struct {
		ExprBase
		Object   Expr
		Name     string
		At       Pos
		Optional bool
	}

	// An Index is Object[Key]. At is the bracket.
	Index struct {
		ExprBase
		Object, Key Expr
		At          Pos
		Optional    bool
	}

	// A PrivateMember is Object.#name.
	PrivateMember struct {
		ExprBase
		Object   Expr
		Name     *PrivateName
		Optional bool
	}

	// A SuperMember is super[Key], or super.name with a *String as its Key.
	SuperMember struct {
		ExprBase
		Key        Expr
		At         Pos
		This, Home Ref
	}

	// A Call is reported at At: the callee's last name if it ends in one, and else the parenthesis.
	// A Callee that is an *OptionalChain, as in (a?.b)(), still supplies the receiver.
	Call struct {
		ExprBase
		Callee   Expr
		Args     []Expr
		At       Pos
		Optional bool
	}

	// An OptionalChain marks how far a short circuit reaches: when a Member, Index, PrivateMember or
	// Call on the left spine of Chain is Optional and meets null or undefined, the whole is undefined.
	OptionalChain struct {
		ExprBase
		Chain Expr
	}

	// A SuperCall constructs the prototype of Class, initialises This, and then calls Init on it
	// unless Init is zero. In a default constructor it is Implicit: its one argument spreads the rest
	// parameter, which must be passed on without running the array iterator.
	SuperCall struct {
		ExprBase
		Args                         []Expr
		Implicit                     bool
		This, NewTarget, Class, Init Ref
	}

	New struct {
		ExprBase
		Callee Expr
		Args   []Expr
	}

	// An ImportCall is import(Specifier, Options). Options may be nil.
	ImportCall struct {
		ExprBase
		Specifier, Options Expr
	}

	// A Unary has an Op from Neg to Delete.
	Unary struct {
		ExprBase
		Op      Op
		Operand Expr
	}

	// An Update is ++ (Op is Add) or -- (Op is Sub).
	Update struct {
		ExprBase
		Op     Op
		Prefix bool
		Target Target
	}

	// A Binary has an Op from Add to InstanceOf. At is the operator. Left of In may be a *PrivateName.
	Binary struct {
		ExprBase
		Op          Op
		At          Pos
		Left, Right Expr
	}

	// A Logical has the Op And, Or or Coalesce.
	Logical struct {
		ExprBase
		Op          Op
		Left, Right Expr
	}

	// An Assign has the Op Plain for "=", and else the operator that it combines. At is the operator.
	Assign struct {
		ExprBase
		Op     Op
		At     Pos
		Target Target
		Value  Expr
	}

	Conditional struct {
		ExprBase
		Test, Then, Else Expr
	}

	// A Sequence is two or more expressions with commas between.
	Sequence struct {
		ExprBase
		Exprs []Expr
	}

	// A Yield may have a nil Value.
	Yield struct {
		ExprBase
		Value    Expr
		Delegate bool
	}

	Await struct {
		ExprBase
		Value Expr
	}

	// An ArrayPattern's holes have a nil Target. Rest may be nil.
	ArrayPattern struct {
		ExprBase
		Elements []Element
		Rest     Target
	}

	// An ObjectPattern's Rest may be nil.
	ObjectPattern struct {
		ExprBase
		Properties []PatternProperty
		Rest       Target
	}
)

// A TemplatePart is the text between substitutions. In a tagged template a bad escape makes it
// Invalid, and its cooked value is then undefined.
type TemplatePart struct {
	Cooked, Raw string
	Invalid     bool
}

// PropertyKind tells the entries of object literals and classes apart.
type PropertyKind uint8

const (
	PropertyValue PropertyKind = iota
	PropertyMethod
	PropertyGetter
	PropertySetter
	PropertySpread // ...Value, with no Key
	PropertyProto  // __proto__: Value, which sets the prototype
)

// A Property is an entry of an object literal. Unless it is Computed its Key is a *String, also for
// a key written as a number. The Value of a method or accessor is a *Function.
type Property struct {
	Kind       PropertyKind
	Computed   bool
	Shorthand  bool
	Key, Value Expr
}

// An Element is a parameter or a part of a pattern. Default and Hint may be nil.
type Element struct {
	Target  Target
	Default Expr
	Hint    *Hint
}

// A PatternProperty is one entry of an object pattern. Its Key is as a Property's.
type PatternProperty struct {
	Key      Expr
	Computed bool
	Element
}

// Op is an operator.
type Op uint8

const (
	Plain Op = iota

	Add
	Sub
	Mul
	Div
	Mod
	Pow
	Shl
	Shr  // >>
	UShr // >>>
	BitAnd
	BitOr
	BitXor
	Eq
	NotEq
	StrictEq
	StrictNotEq
	Less
	LessEq
	Greater
	GreaterEq
	In
	InstanceOf

	And
	Or
	Coalesce

	Neg
	Plus
	Not
	BitNot
	TypeOf
	Void
	Delete
)

var opText = [...]string{
	Plain: "=", Add: "+", Sub: "-", Mul: "*", Div: "/", Mod: "%", Pow: "**", Shl: "<<", Shr: ">>", UShr: ">>>",
	BitAnd: "&", BitOr: "|", BitXor: "^", Eq: "==", NotEq: "!=", StrictEq: "===", StrictNotEq: "!==",
	Less: "<", LessEq: "<=", Greater: ">", GreaterEq: ">=", In: "in", InstanceOf: "instanceof",
	And: "&&", Or: "||", Coalesce: "??",
	Neg: "-", Plus: "+", Not: "!", BitNot: "~", TypeOf: "typeof", Void: "void", Delete: "delete",
}

// String returns the operator as it is written.
func (op Op) String() string { return opText[op] }
