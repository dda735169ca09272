package weak

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
)

// Each visits the live entries of a WeakMap or WeakSet, in no order, until visit returns false.
func Each(object Value, visit func(key, value Value) bool) {
	pairs := intrinsic.Untag[table](object).pairs
	for i := 0; pairs != nil && i < int(pairs.Count); i += 2 {
		if key := core.Items(pairs)[i]; key != 0 && key != hole && !visit(key, core.Items(pairs)[i+1]) {
			return
		}
	}
}
