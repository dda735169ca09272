package jslower

import (
	"quince/front/syntax"
	"quince/runtime/layout"
	"quince/ssa"
)

// expr gives the boxed value of an expression.
func (l *lowerer) expr(e syntax.Expr) *ssa.Value {
	switch e := e.(type) {
	case *syntax.Member:
		if origin, ok := l.namespaceMember(e); ok {
			l.at(e.At)
			return l.readOrigin(origin, e.Name)
		}
		if value := l.original(e); value != nil {
			return value
		}
		return l.get(l.reference(e), forValue)
	case *syntax.Ident, *syntax.Index, *syntax.PrivateMember, *syntax.SuperMember:
		return l.get(l.reference(e), forValue)
	case *syntax.This:
		return l.this(e.Ref, e.Start)
	case *syntax.NewTarget:
		return l.hidden(e.Ref)
	case *syntax.ImportMeta:
		return l.importMeta()
	case *syntax.Null:
		return l.Boxed(layout.Null)
	case *syntax.Boolean:
		return l.Boxed(layout.Bool(e.Value))
	case *syntax.Number:
		return l.Number(e.Value)
	case *syntax.BigInt:
		return l.EmitAux(ssa.OpBigInt, ssa.Boxed, e.Value.String(), 0)
	case *syntax.String:
		return l.Text(e.Value)
	case *syntax.RegExp:
		return l.regExp(e)
	case *syntax.Template:
		return l.template(e)
	case *syntax.Array:
		return l.arrayLiteral(e)
	case *syntax.Object:
		return l.objectLiteral(e)
	case *syntax.Function:
		return l.closure(e)
	case *syntax.Class:
		return l.class(e, nil)
	case *syntax.Call:
		return l.call(e)
	case *syntax.SuperCall:
		return l.superCall(e)
	case *syntax.New:
		return l.construction(e)
	case *syntax.ImportCall:
		return l.importCall(e)
	case *syntax.OptionalChain:
		return l.optionalChain(layout.Undefined, func() *ssa.Value { return l.expr(e.Chain) })
	case *syntax.Unary:
		return l.unary(e)
	case *syntax.Update:
		return l.update(e)
	case *syntax.Binary:
		return l.binary(e)
	case *syntax.Logical:
		return l.shortCircuiting(e.Op, l.expr(e.Left), func() *ssa.Value { return l.expr(e.Right) })
	case *syntax.Assign:
		return l.assign(e)
	case *syntax.Conditional:
		yes, no := l.NewBlock(), l.NewBlock()
		l.branch(e.Test, yes, no)
		return l.merge(yes, func() *ssa.Value { return l.expr(e.Then) }, no, func() *ssa.Value { return l.expr(e.Else) })
	case *syntax.Sequence:
		return l.expr(l.allButLast(e))
	case *syntax.Yield:
		return l.yield(e)
	case *syntax.Await:
		value := l.expr(e.Value)
		l.at(e.Start)
		return l.await(value)
	}
	l.at(e.Pos())
	l.fail("this is not an expression")
	return nil
}

// discard evaluates an expression for its effects.
func (l *lowerer) discard(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.Sequence:
		l.discard(l.allButLast(e))
		return
	case *syntax.Logical:
		if e.Op == syntax.Coalesce {
			break
		}
		right, done := l.NewBlock(), l.NewBlock()
		if e.Op == syntax.And {
			l.branch(e.Left, right, done)
		} else {
			l.branch(e.Left, done, right)
		}
		l.Enter(right)
		l.discard(e.Right)
		l.join(done)
		return
	}
	l.expr(e)
}

// allButLast evaluates the start of a sequence and returns its last expression.
func (l *lowerer) allButLast(e *syntax.Sequence) syntax.Expr {
	last := len(e.Exprs) - 1
	for _, operand := range e.Exprs[:last] {
		l.discard(operand)
	}
	return e.Exprs[last]
}

func (l *lowerer) unary(e *syntax.Unary) *ssa.Value {
	var op ssa.Op
	switch e.Op {
	case syntax.Not:
		return l.box(l.Not(l.test(e.Operand)))
	case syntax.Void:
		l.discard(e.Operand)
		return l.undefined()
	case syntax.Delete:
		return l.deletion(e.Operand)
	case syntax.TypeOf:
		if name, ok := e.Operand.(*syntax.Ident); ok {
			return l.Emit(ssa.OpTypeOf, ssa.Boxed, l.get(l.reference(name), forTypeof))
		}
		op = ssa.OpTypeOf
	case syntax.Neg:
		if number, ok := e.Operand.(*syntax.Number); ok {
			return l.Number(-number.Value)
		}
		op = ssa.OpJSNeg
	case syntax.Plus:
		op = ssa.OpToNumber
	case syntax.BitNot:
		op = ssa.OpJSNot
	}
	operand := l.expr(e.Operand)
	l.at(e.Start)
	return l.Emit(op, ssa.Boxed, operand)
}

var arithmetic = [...]ssa.Op{
	syntax.Add: ssa.OpJSAdd, syntax.Sub: ssa.OpJSSub, syntax.Mul: ssa.OpJSMul, syntax.Div: ssa.OpJSDiv,
	syntax.Mod: ssa.OpJSMod, syntax.Pow: ssa.OpJSPow, syntax.Shl: ssa.OpJSShl, syntax.Shr: ssa.OpJSSar,
	syntax.UShr: ssa.OpJSShr, syntax.BitAnd: ssa.OpJSAnd, syntax.BitOr: ssa.OpJSOr, syntax.BitXor: ssa.OpJSXor,
}

var comparisons = [...]ssa.Op{
	syntax.Eq: ssa.OpLooseEq, syntax.NotEq: ssa.OpLooseEq, syntax.StrictEq: ssa.OpStrictEq, syntax.StrictNotEq: ssa.OpStrictEq,
	syntax.Less: ssa.OpJSLt, syntax.LessEq: ssa.OpJSLe, syntax.Greater: ssa.OpJSGt, syntax.GreaterEq: ssa.OpJSGe,
	syntax.In: ssa.OpIn, syntax.InstanceOf: ssa.OpInstanceOf,
}

func isComparison(op syntax.Op) bool { return int(op) >= len(arithmetic) }

func (l *lowerer) binary(e *syntax.Binary) *ssa.Value {
	if isComparison(e.Op) {
		return l.box(l.test(e))
	}
	left := l.expr(e.Left)
	right := l.expr(e.Right)
	l.at(e.At)
	return l.Emit(arithmetic[e.Op], ssa.Boxed, left, right)
}

// compare gives the Bool of a comparison, or of its opposite.
func (l *lowerer) compare(e *syntax.Binary) (result *ssa.Value, opposite bool) {
	if name, ok := e.Left.(*syntax.PrivateName); ok {
		object := l.expr(e.Right)
		l.at(e.At)
		return l.hasPrivate(object, name), false
	}
	left := l.expr(e.Left)
	right := l.expr(e.Right)
	op, opposite := comparisons[e.Op], e.Op == syntax.NotEq || e.Op == syntax.StrictNotEq
	if op == ssa.OpLooseEq {
		switch {
		case isNullishConstant(right):
			return l.nullish(left), opposite
		case isNullishConstant(left):
			return l.nullish(right), opposite
		case isText(left) && isText(right):
			op = ssa.OpStrictEq
		}
	}
	l.at(e.At)
	return l.Emit(op, ssa.Bool, left, right), opposite
}

func isNullishConstant(v *ssa.Value) bool {
	return v.Op == ssa.OpConst && layout.Value(v.AuxInt).IsNullish()
}

func isText(v *ssa.Value) bool { return v.Op == ssa.OpString || v.Op == ssa.OpTypeOf }

// test gives the truth of an expression as a Bool.
func (l *lowerer) test(e syntax.Expr) *ssa.Value {
	switch e := e.(type) {
	case *syntax.Binary:
		if isComparison(e.Op) {
			result, opposite := l.compare(e)
			if opposite {
				return l.Not(result)
			}
			return result
		}
	case *syntax.Unary:
		if e.Op == syntax.Not {
			return l.Not(l.test(e.Operand))
		}
	}
	return l.truthy(l.expr(e))
}

// branch ends the block with a jump that depends on the truth of an expression.
func (l *lowerer) branch(e syntax.Expr, yes, no *ssa.Block) {
	switch e := e.(type) {
	case *syntax.Boolean:
		if e.Value {
			l.Jump(yes)
		} else {
			l.Jump(no)
		}
		return
	case *syntax.Unary:
		if e.Op == syntax.Not {
			l.branch(e.Operand, no, yes)
			return
		}
	case *syntax.Binary:
		if isComparison(e.Op) {
			result, opposite := l.compare(e)
			if opposite {
				yes, no = no, yes
			}
			l.If(result, yes, no)
			return
		}
	case *syntax.Logical:
		if e.Op == syntax.Coalesce {
			break
		}
		right := l.NewBlock()
		if e.Op == syntax.And {
			l.branch(e.Left, right, no)
		} else {
			l.branch(e.Left, yes, right)
		}
		l.Enter(right)
		l.branch(e.Right, yes, no)
		return
	case *syntax.Conditional:
		then, otherwise := l.NewBlock(), l.NewBlock()
		l.branch(e.Test, then, otherwise)
		l.Enter(then)
		l.branch(e.Then, yes, no)
		l.Enter(otherwise)
		l.branch(e.Else, yes, no)
		return
	case *syntax.Sequence:
		l.branch(l.allButLast(e), yes, no)
		return
	}
	l.If(l.truthy(l.expr(e)), yes, no)
}

// shortCircuiting gives the value of &&, || or ??.
func (l *lowerer) shortCircuiting(op syntax.Op, left *ssa.Value, right func() *ssa.Value) *ssa.Value {
	if op == syntax.Coalesce {
		return l.choose(l.nullish(left), right, just(left))
	}
	var truth *ssa.Value
	if left.Op == ssa.OpBox && left.Args[0].Rep == ssa.Bool {
		truth = left.Args[0]
	} else {
		truth = l.truthy(left)
	}
	if op == syntax.And {
		return l.choose(truth, right, just(left))
	}
	return l.choose(truth, just(left), right)
}
