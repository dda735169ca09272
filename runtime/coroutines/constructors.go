package coroutines

import "quince/runtime/functions"

//quince:object %GeneratorFunction%.prototype proto=Function.prototype attrs=-
//quince:alias %GeneratorFunction%.prototype.prototype %GeneratorPrototype% attrs=c
//quince:alias %GeneratorFunction%.prototype.constructor %GeneratorFunction% attrs=c
//quince:constant %GeneratorFunction%.prototype.@toStringTag "GeneratorFunction"
//quince:object %GeneratorPrototype% proto=%IteratorPrototype%
//quince:alias %GeneratorPrototype%.constructor %GeneratorFunction%.prototype attrs=c
//quince:constant %GeneratorPrototype%.@toStringTag "Generator"

//quince:object %AsyncFunction%.prototype proto=Function.prototype attrs=-
//quince:alias %AsyncFunction%.prototype.constructor %AsyncFunction% attrs=c
//quince:constant %AsyncFunction%.prototype.@toStringTag "AsyncFunction"

//quince:object %AsyncGeneratorFunction%.prototype proto=Function.prototype attrs=-
//quince:alias %AsyncGeneratorFunction%.prototype.prototype %AsyncGeneratorPrototype% attrs=c
//quince:alias %AsyncGeneratorFunction%.prototype.constructor %AsyncGeneratorFunction% attrs=c
//quince:constant %AsyncGeneratorFunction%.prototype.@toStringTag "AsyncGeneratorFunction"
//quince:object %AsyncGeneratorPrototype% proto=%AsyncIteratorPrototype%
//quince:alias %AsyncGeneratorPrototype%.constructor %AsyncGeneratorFunction%.prototype attrs=c
//quince:constant %AsyncGeneratorPrototype%.@toStringTag "AsyncGenerator"

//quince:constructor %GeneratorFunction% 1 parent=Function
//quince:constructor %AsyncFunction% 1 parent=Function
//quince:constructor %AsyncGeneratorFunction% 1 parent=Function
func Construct() { functions.RefuseCode() }
