package core

// Proxies and BigInts live in packages of their own, which core reaches through tables. A program
// that never makes one links none of their code.

import (
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// ProxyMethods are the internal methods of proxies.
type ProxyMethods struct {
	GetPrototypeOf    func(proxy Value) Value
	SetPrototypeOf    func(proxy, prototype Value, throws bool) bool
	IsExtensible      func(proxy Value) bool
	PreventExtensions func(proxy Value, throws bool) bool
	GetOwnProperty    func(proxy Value, key Key) (Descriptor, bool)
	DefineOwnProperty func(proxy Value, key Key, d Descriptor, throws bool) bool
	Has               func(proxy Value, key Key) bool
	Get               func(proxy Value, key Key, receiver Value) Value
	Set               func(proxy Value, key Key, value, receiver Value, throws bool) bool
	Delete            func(proxy Value, key Key, throws bool) bool
	OwnKeys           func(proxy Value) []Key
	Target            func(proxy Value) Value // null once revoked
}

// Proxies is set by whoever makes a proxy.
var Proxies *ProxyMethods

// IsProxy reports whether an object is a proxy, callable or not.
func IsProxy(object Value) bool { return isProxyKind(KindOf(object)) }

func isProxyKind(kind layout.Kind) bool {
	return uint8(kind-layout.KindProxy) <= uint8(layout.KindCallableProxy-layout.KindProxy)
}

// unwrapProxies returns the first target behind a proxy that is not one itself.
//
//quince:cold
func unwrapProxies(object Value) Value {
	for IsProxy(object) {
		if object = Proxies.Target(object); object == null {
			ThrowTypeError("Cannot perform 'IsArray' on a proxy that has been revoked")
		}
	}
	return object
}

// An Operator is an arithmetic or bitwise operator.
type Operator int32

// The operators. Those from OpNeg on take one operand.
const (
	OpAdd Operator = iota
	OpSub
	OpMul
	OpDiv
	OpMod
	OpPow
	OpAnd
	OpOr
	OpXor
	OpShl
	OpSar
	OpShr
	OpNeg
	OpNot
	OpInc
	OpDec
)

// BigIntOperations is what the generic path needs of BigInts.
type BigIntOperations struct {
	Prototype Value
	Apply     func(op Operator, a, b Value) Value
	// Compare orders a BigInt against a BigInt, a number or a string: -1, 0, 1, or Unordered.
	Compare  func(a, b Value) int32
	ToString func(a Value) Value
	ToFloat  func(a Value) float64
	From64   func(bits uint64, signed bool) Value
	To64     func(v Value) uint64 // ToBigInt, modulo 2^64
}

// Unordered is the result of a comparison with NaN.
const Unordered = 2

// bigInts returns bigint.Operations, which whatever can make a BigInt keeps in the executable.
func bigInts() *BigIntOperations {
	return intrinsic.Pointer[BigIntOperations](intrinsic.Linked("weak:bigint.Operations"))
}

// BigIntToFloat returns the double nearest to a BigInt.
func BigIntToFloat(v Value) float64 { return bigInts().ToFloat(v) }

func equalBigInts(a, b Value) bool {
	x, y := listOf(a), listOf(b)
	if x.Count != y.Count || x.Aux != y.Aux {
		return false
	}
	others := intrinsic.Items[uint64](y, layout.ItemsOffset, int(y.Count))
	for i, limb := range intrinsic.Items[uint64](x, layout.ItemsOffset, int(x.Count)) {
		if limb != others[i] {
			return false
		}
	}
	return true
}
