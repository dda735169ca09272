package jslower

import (
	"strconv"
	"strings"

	"quince/front/scope"
	"quince/front/source"
	"quince/front/syntax"
	"quince/ssa"
)

// runTimeCode lowers a use of Function with constant text, and warns of other code that would be
// made at run time. It returns nil if the call is to be lowered as usual.
func (l *lowerer) runTimeCode(op ssa.Op, callee syntax.Expr, args []syntax.Expr) *ssa.Value {
	if l.isGlobal(callee, "eval") {
		l.warn(callee.Pos(), "eval will throw an EvalError: code cannot be made at run time")
	}
	if !l.isGlobal(callee, "Function") {
		return nil
	}
	texts := make([]string, len(args))
	for i, arg := range args {
		text, ok := constantText(arg)
		if !ok {
			l.warn(callee.Pos(), "Function will throw an EvalError: only constant text is compiled ahead")
			return nil
		}
		texts[i] = text
	}
	function := l.expr(callee)
	return l.choose(l.same(function, l.builtin("Function")), func() *ssa.Value { return l.compileFunction(texts) }, func() *ssa.Value {
		second := function
		if op == ssa.OpCallJS {
			second = l.undefined()
		}
		return l.withArguments(op, function, second, args, "Function", callee.Pos())
	})
}

func constantText(e syntax.Expr) (string, bool) {
	switch e := e.(type) {
	case *syntax.String:
		return e.Value, true
	case *syntax.Template:
		return e.Parts[0].Cooked, e.Tag == nil && len(e.Exprs) == 0
	case *syntax.Binary:
		if right, ok := constantText(e.Right); ok && e.Op == syntax.Add {
			left, ok := constantText(e.Left)
			return left + right, ok
		}
	}
	return "", false
}

// compileFunction is CreateDynamicFunction (ECMA-262 20.2.1.1.1), done ahead of time.
func (l *lowerer) compileFunction(texts []string) *ssa.Value {
	body := ""
	if last := len(texts) - 1; last >= 0 {
		texts, body = texts[:last], texts[last]
	}
	_, _, problem := parseFunction(strings.Join(texts, ","), "")
	tree, node, second := parseFunction(strings.Join(texts, ","), body)
	if problem == "" {
		problem = second
	}
	var info *scope.Info
	if problem == "" {
		var err error
		if info, err = scope.Analyze(tree); err != nil {
			problem = err.(*source.Error).Message
		}
	}
	if problem != "" {
		l.raise("lang.ThrowSyntaxError", l.Text(problem))
		return l.undefined()
	}

	u := newUnit(l.program, l.module, tree, info)
	u.describe(newSymbols("dynamic:" + l.Func.Name + ":" + strconv.Itoa(len(l.funcs)) + ":"))
	code := u.function(node).code
	code.JS.Parent = nil
	for i := range u.functions {
		if err := u.functions[i].lower(); err != nil {
			panic(err)
		}
	}
	u.collect(l.output)
	return l.closureOf(code, nil)
}

func parseFunction(parameters, body string) (*syntax.Program, *syntax.Function, string) {
	text := "(function anonymous(" + parameters + "\n) {\n" + body + "\n})"
	tree, err := syntax.Parse(&source.File{Path: "<anonymous>", Text: text}, syntax.Options{Goal: syntax.Script})
	if err != nil {
		return nil, nil, err.(*source.Error).Message
	}
	if statement, ok := tree.Body.Body[0].(*syntax.ExprStmt); ok {
		if node, ok := statement.Expr.(*syntax.Function); ok && int(node.End) == len(text)-1 {
			node.Self = nil
			return tree, node, ""
		}
	}
	return nil, nil, "Single function literal required."
}
