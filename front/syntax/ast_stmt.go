package syntax

// A Stmt is a pointer to one of the structs in this file. Statement lists hold no empty statements,
// and an empty statement elsewhere is an empty *Block.
type Stmt interface {
	Node
	stmt()
}

// StmtBase is the part that all statements share.
type StmtBase struct{ Start Pos }

func (s *StmtBase) Pos() Pos { return s.Start }
func (*StmtBase) stmt()      {}

// DeclKind is the keyword of a variable declaration.
type DeclKind uint8

const (
	Var DeclKind = iota
	Let
	Const
	Using
	AwaitUsing
)

type (
	ExprStmt struct {
		StmtBase
		Expr Expr
	}

	VarDecl struct {
		StmtBase
		Kind  DeclKind
		Decls []Declarator

		// These mark what TypeScript's declarations became, for front/scope, which may empty Decls:
		// an enum or namespace whose name is declared already, or an "import x = y" that nothing uses.
		Namespace *Namespace
		Alias     bool
	}

	// A FunctionDecl is initialised when its scope is entered (scope.Scope.Functions). Where it
	// stands it does nothing, unless Annex B.3.2 gives it a variable too: VarRef is then not zero,
	// and the value of Name is assigned to it. One that is the branch of an "if" is put in a Block.
	FunctionDecl struct {
		StmtBase
		Name   *Ident
		Func   *Function
		VarRef Ref
	}

	ClassDecl struct {
		StmtBase
		Name  *Ident
		Class *Class
	}

	// A FieldInit defines Member on This, in a class's initialiser function. Key is a *String, a
	// *PrivateName, or for a computed key an *Ident that reads Member.Temp. Value is nil for a field
	// without one; for a private method or accessor it is an *Ident that reads Member.Temp.
	FieldInit struct {
		StmtBase
		Member     *ClassMember
		This       Ref
		Key, Value Expr
	}

	Block struct {
		StmtBase
		Body []Stmt
	}

	// An If may have a nil Else.
	If struct {
		StmtBase
		Test       Expr
		Then, Else Stmt
	}

	// A For's Init is nil, a *VarDecl or an *ExprStmt. Test and Update may be nil.
	For struct {
		StmtBase
		Init         Stmt
		Test, Update Expr
		Body         Stmt
	}

	// A ForEach is for-in, for-of or for-await-of. It has either a Decl, with one declarator, or a
	// Target. Only a sloppy "for (var x = 1 in o)" has an Init in its declarator (Annex B.3.5).
	ForEach struct {
		StmtBase
		Of, Await bool
		Decl      *VarDecl
		Target    Target
		Subject   Expr
		Body      Stmt
	}

	While struct {
		StmtBase
		Test Expr
		Body Stmt
	}

	DoWhile struct {
		StmtBase
		Body Stmt
		Test Expr
	}

	// A Return may have a nil Value.
	Return struct {
		StmtBase
		Value Expr
	}

	// Break and Continue have an empty Label when they name none.
	Break struct {
		StmtBase
		Label string
	}
	Continue struct {
		StmtBase
		Label string
	}

	Throw struct {
		StmtBase
		Value Expr
	}

	// A Try has a Catch, a Finally or both.
	Try struct {
		StmtBase
		Body    *Block
		Catch   *Catch
		Finally *Block
	}

	// A Catch is only ever part of a Try. Param may be nil.
	Catch struct {
		StmtBase
		Param Target
		Body  *Block
	}

	Switch struct {
		StmtBase
		Subject Expr
		Cases   []Case
	}

	Labeled struct {
		StmtBase
		Label string
		Body  Stmt
	}

	With struct {
		StmtBase
		Object Expr
		Body   Stmt
	}

	Debugger struct{ StmtBase }
)

// A Declarator is one entry of a variable declaration. Init and Hint may be nil.
type Declarator struct {
	Target Target
	Init   Expr
	Hint   *Hint
}

// A Case has a nil Test when it is the default.
type Case struct {
	Test Expr
	Body []Stmt
}

// IsSuperCall reports whether s is the statement "super(...)".
func IsSuperCall(s Stmt) bool {
	statement, ok := s.(*ExprStmt)
	if ok {
		_, ok = statement.Expr.(*SuperCall)
	}
	return ok
}
