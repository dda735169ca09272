package syntax

import (
	"errors"
	"slices"
	"strings"

	"quince/front/source"
)

// The parser descends recursively and stops at the first error, which it throws with panic. Arrow
// functions and TypeScript's type arguments cannot be told from other expressions by looking a fixed
// distance ahead, so it tries them and rewinds (see try). Assignment patterns are read as literals
// and converted (see patterns.go).

// Limits that keep every recursive walk of a tree within the stack.
const (
	MaxDepth = 10_000  // levels of nesting; a pair of brackets takes two
	MaxChain = 200_000 // operators, accesses or calls in a row, as in a+b+c
)

// Options says how to read a file.
type Options struct {
	Goal       Goal
	TypeScript bool

	// Ambient reads a TypeScript declaration file, in which everything is as if under "declare".
	Ambient bool

	// AssignFields is tsconfig's useDefineForClassFields set to false: a public field is assigned
	// instead of defined, after the parameter properties, and does nothing if it has no initialiser.
	AssignFields bool

	// KeepImports is tsconfig's verbatimModuleSyntax: only "import type" spares a module from running.
	KeepImports bool

	// Observe, if set, is shown each *Call and *Assign as soon as it is read, which may be twice.
	Observe func(Expr)
}

// CommonJSParams names the parameters of a CommonJS module's Body.
var CommonJSParams = [...]string{"exports", "require", "module", "__filename", "__dirname"}

// Parse parses a file of valid UTF-8. Its error is a *source.Error.
func Parse(file *source.File, options Options) (program *Program, err error) {
	p := &parser{options: options, ts: options.TypeScript}
	p.src, p.file = file.Text, file
	p.htmlComments = options.Goal != Module && !p.ts
	p.program = Program{File: file, Goal: options.Goal, TypeScript: p.ts}
	p.mentionsCreateRequire = strings.Contains(file.Text, createRequire)
	if err := catch(p.topLevel); err != nil {
		return nil, err
	}
	p.settleRequests()
	program = new(Program)
	*program = p.program
	return program, nil
}

const (
	messageImport     = "Cannot use import statement outside a module"
	messageExport     = "Cannot use export statement outside a module"
	messageImportMeta = "Cannot use 'import.meta' outside a module"
	messageDecorator  = "Decorators and 'accessor' fields are not supported in this file"
)

// NeedsModuleGoal reports whether Parse stopped at syntax that only a module may have.
func NeedsModuleGoal(err error) bool {
	return hasMessage(err, messageImport, messageExport, messageImportMeta)
}

// NeedsDecorators reports whether Parse stopped at a decorator or an "accessor" field.
func NeedsDecorators(err error) bool { return hasMessage(err, messageDecorator) }

func hasMessage(err error, messages ...string) bool {
	diagnostic, ok := errors.AsType[*source.Error](err)
	return ok && slices.Contains(messages, diagnostic.Message)
}

type parser struct {
	lexer
	context
	nodes
	options Options
	ts      bool
	program Program

	mentionsCreateRequire bool
	requireNames          []string // the variables that it initialises

	depth    int
	tooDeep  bool
	cover    coverError
	failures map[int]bool  // where a guess failed, so that nested guesses do not take exponential time
	furthest *source.Error // the error of the failed arrow function that got furthest
}

// awaitMode says what the word "await" is.
type awaitMode uint8

const (
	awaitIsName awaitMode = iota
	awaitIsOperator
	awaitIsReserved
)

// A context is what the surrounding code allows. It is saved and restored by assignment.
type context struct {
	function *Function // the innermost one, of any kind
	labels   []label

	// usesSuper is set by super.x, and is nil where that is not allowed.
	usesSuper *bool

	// namespaces holds the enums and namespaces declared so far in this statement list, for merging.
	namespaces map[string]*Namespace

	await                                    awaitMode
	strict, generator, inParams, ambient     bool
	canReturn, canBreak, canContinue         bool
	canSuperCall, canNewTarget, banArguments bool
}

func (p *parser) topLevel() {
	top := &Function{End: Pos(len(p.src)), Kind: TopLevel, SimpleParams: true}
	p.program.Body = top
	p.context = context{function: top, ambient: p.options.Ambient}
	switch p.options.Goal {
	case Module:
		p.strict, p.await = true, awaitIsOperator
	case CommonJS:
		p.canReturn, p.canNewTarget = true, true
		for _, name := range CommonJSParams {
			top.Params = append(top.Params, Element{Target: p.newIdent(0, name)})
		}
	}
	p.begin()
	p.directives(top)
	for p.tok != tEOF {
		p.moduleItem(nil)
	}
	if body := p.stmts.popFrom(0); !p.ambient {
		top.Body = body
	}
	top.Strict = p.strict
}

// catch runs f and returns the syntax error that it throws, if any.
func catch(f func()) (err *source.Error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			var ok bool
			if err, ok = thrown.(*source.Error); !ok {
				panic(thrown)
			}
		}
	}()
	f()
	return nil
}

// try runs a guess about what follows. If it returns false or throws, the parser is rewound.
func (p *parser) try(guess func() bool) (ok bool, err *source.Error) {
	if p.failures[p.start] {
		return false, nil
	}
	lexeme, context, program, depth, cover := p.lexeme, p.context, p.program, p.depth, p.cover
	exprs, stmts, elements := p.exprs.items, p.stmts.items, p.elements.items
	properties, declarators, cases := p.properties.items, p.declarators.items, p.cases.items
	if err = catch(func() { ok = guess() }); ok {
		return true, nil
	}
	if p.tooDeep {
		panic(err)
	}
	p.lexeme, p.context, p.program, p.depth, p.cover = lexeme, context, program, depth, cover
	p.exprs.items, p.stmts.items, p.elements.items = exprs, stmts, elements
	p.properties.items, p.declarators.items, p.cases.items = properties, declarators, cases
	if p.failures == nil {
		p.failures = map[int]bool{}
	}
	p.failures[p.start] = true
	return false, err
}

// descend counts a level of nesting. The caller decrements depth when it is done.
func (p *parser) descend() {
	if p.depth++; p.depth > MaxDepth {
		p.failTooDeep("Code is nested too deeply: the limit is %d levels", MaxDepth)
	}
}

func (p *parser) checkChain(length int) {
	if length > MaxChain {
		p.failTooDeep("Expression is too long: the limit is %d operations in a row", MaxChain)
	}
}

func (p *parser) failTooDeep(format string, limit int) {
	p.tooDeep = true
	p.fail(p.pos(), format, limit)
}

// peek returns the token after the current one.
func (p *parser) peek() lexeme { return p.peekAfter(p.lexeme) }

func (p *parser) peekAfter(from lexeme) lexeme {
	current := p.lexeme
	p.lexeme = from
	p.next()
	after := p.lexeme
	p.lexeme = current
	return after
}

// is reports whether the token is the contextual keyword word.
func (l lexeme) is(word string) bool { return l.tok == tIdent && l.text == word && !l.escaped }

func (l lexeme) isOp(op Op) bool { return l.tok == tBinary && l.op == op }

// isName reports whether the token is an IdentifierName, reserved or not.
func (l lexeme) isName() bool { return l.tok >= tIdent }

func (p *parser) eat(t token) bool {
	if p.tok != t {
		return false
	}
	p.next()
	return true
}

func (p *parser) eatWord(word string) bool { return p.is(word) && p.eat(tIdent) }
func (p *parser) eatOp(op Op) bool         { return p.isOp(op) && p.eat(tBinary) }

func (p *parser) expect(t token) {
	if p.tok != t {
		p.expected("'" + tokenText[t] + "'")
	}
	p.next()
}

func (p *parser) expectWord(word string) {
	if !p.eatWord(word) {
		p.expected("'" + word + "'")
	}
}

// more moves past the comma after an item of a list that ends with closer, and past closer if the
// list ends there. It reports whether another item follows.
func (p *parser) more(closer token) bool {
	if p.eat(tComma) {
		return !p.eat(closer)
	}
	p.expect(closer)
	return false
}

// atStatementEnd reports whether a semicolon is here, or may be inserted (ECMA-262 12.10).
func (p *parser) atStatementEnd() bool {
	return p.tok == tSemicolon || p.tok == tRBrace || p.tok == tEOF || p.newline
}

func (p *parser) semicolon() {
	if !p.atStatementEnd() {
		p.unexpected()
	}
	p.eat(tSemicolon)
}

func (p *parser) expected(what string) { p.failAtToken("Expected " + what + " but found ") }
func (p *parser) unexpected()          { p.failAtToken("Unexpected ") }

func (p *parser) failAtToken(prefix string) {
	// A mistake in an arrow function's parameters shows up as an error in the expression that they
	// were then taken for. The reading that got further is more likely the one that was meant.
	if p.furthest != nil && p.furthest.Pos > p.pos() {
		panic(p.furthest)
	}
	found := "token '" + p.src[p.start:p.end] + "'"
	switch p.tok {
	case tEOF:
		found = "end of input"
	case tNumber, tBigInt:
		found = "number"
	case tString:
		found = "string"
	case tTemplate:
		found = "template string"
	case tIdent:
		found = "identifier '" + p.text + "'"
	case tAt:
		p.fail(p.pos(), messageDecorator)
	}
	p.fail(p.pos(), "%s%s", prefix, found)
}

func (p *parser) here() ExprBase { return at(p.pos()) }
func at(pos Pos) ExprBase        { return ExprBase{Start: pos} }
