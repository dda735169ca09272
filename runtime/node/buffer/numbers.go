package buffer

// The methods that read and write numbers. A variant is a size in bytes plus signed and bigEndian.

import (
	"quince/runtime/bigint"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

const (
	sizeMask  = 15
	signed    = 16
	bigEndian = 32
)

// field views the bytes of a number.
//
//quince:inline always
func field(this, offset Value, variant int32) []byte {
	bytes, size, at := bytesOf(this), int(variant&sizeMask), int(offset.Int())
	if !offset.IsInt() || at < 0 || at+size > len(bytes) {
		at = checkOffset(offset, len(bytes)-size)
	}
	return bytes[at : at+size]
}

//quince:cold
func checkOffset(offset Value, last int) int {
	if offset == layout.Undefined {
		offset = layout.Int(0)
	}
	at, whole := core.AsInt32(offset)
	if !whole || at < 0 || int(at) > last {
		at = core.ToInt32(core.Call2(intrinsic.Builtin("%checkBufferOffset%"), layout.Undefined, offset, core.Integer(last)))
	}
	return int(at)
}

// load returns a field's bits at the top of a word, so that a shift extends their sign.
//
//quince:inline always
func load(bytes []byte, variant int32) uint64 {
	var bits uint64
	switch variant & sizeMask {
	case 1:
		bits = uint64(bytes[0])
	case 2:
		bits = uint64(bytes[0]) | uint64(bytes[1])<<8
	case 8:
		bits = *word(bytes, 0)
	case 4:
		bits = uint64(*intrinsic.Pointer[uint32](intrinsic.Address(&bytes[0])))
	default:
		for i, b := range bytes {
			bits |= uint64(b) << (8 * uint(i) & 63)
		}
	}
	if variant&bigEndian != 0 {
		return intrinsic.ReverseBytes64(bits)
	}
	return bits << spare(variant)
}

// spare counts the bits of a word that a field does not fill.
func spare(variant int32) uint { return uint(64-8*(variant&sizeMask)) & 63 }

// store writes the low bits of a word to a field, and returns the offset after it.
//
//quince:inline always
func store(this, offset Value, variant int32, bits uint64) int32 {
	bytes := field(this, offset, variant)
	if variant&bigEndian != 0 {
		bits = intrinsic.ReverseBytes64(bits << spare(variant))
	}
	switch variant & sizeMask {
	case 1:
		bytes[0] = byte(bits)
	case 8:
		*word(bytes, 0) = bits
	case 4:
		*intrinsic.Pointer[uint32](intrinsic.Address(&bytes[0])) = uint32(bits)
	default:
		for i := range bytes {
			bytes[i], bits = byte(bits), bits>>8
		}
	}
	return core.ToInt32(offset) + int32(len(bytes))
}

// ReadInteger reads an integer of up to six bytes.
//
//quince:method Buffer.prototype.readUInt8 0 variant=1 attrs=wec
//quince:method Buffer.prototype.readInt8 0 variant=17 attrs=wec
//quince:method Buffer.prototype.readUInt16LE 0 variant=2 attrs=wec
//quince:method Buffer.prototype.readUInt16BE 0 variant=34 attrs=wec
//quince:method Buffer.prototype.readUInt32LE 0 variant=4 attrs=wec
//quince:method Buffer.prototype.readUInt32BE 0 variant=36 attrs=wec
//quince:method Buffer.prototype.readInt16LE 0 variant=18 attrs=wec
//quince:method Buffer.prototype.readInt16BE 0 variant=50 attrs=wec
//quince:method Buffer.prototype.readInt32LE 0 variant=20 attrs=wec
//quince:method Buffer.prototype.readInt32BE 0 variant=52 attrs=wec
//quince:alias Buffer.prototype.readUint8 Buffer.prototype.readUInt8 attrs=wec
//quince:alias Buffer.prototype.readUint16LE Buffer.prototype.readUInt16LE attrs=wec
//quince:alias Buffer.prototype.readUint16BE Buffer.prototype.readUInt16BE attrs=wec
//quince:alias Buffer.prototype.readUint32LE Buffer.prototype.readUInt32LE attrs=wec
//quince:alias Buffer.prototype.readUint32BE Buffer.prototype.readUInt32BE attrs=wec
//quince:inline always
func ReadInteger(variant int32, this, offset Value) Value {
	bits := load(field(this, offset, variant), variant)
	if variant&signed != 0 {
		return core.Integer(int(bits) >> spare(variant))
	}
	return core.Integer(int(bits >> spare(variant)))
}

// WriteInteger writes an integer of up to six bytes.
//
//quince:method Buffer.prototype.writeUInt8 1 variant=1 attrs=wec
//quince:method Buffer.prototype.writeInt8 1 variant=17 attrs=wec
//quince:method Buffer.prototype.writeUInt16LE 1 variant=2 attrs=wec
//quince:method Buffer.prototype.writeUInt16BE 1 variant=34 attrs=wec
//quince:method Buffer.prototype.writeUInt32LE 1 variant=4 attrs=wec
//quince:method Buffer.prototype.writeUInt32BE 1 variant=36 attrs=wec
//quince:method Buffer.prototype.writeInt16LE 1 variant=18 attrs=wec
//quince:method Buffer.prototype.writeInt16BE 1 variant=50 attrs=wec
//quince:method Buffer.prototype.writeInt32LE 1 variant=20 attrs=wec
//quince:method Buffer.prototype.writeInt32BE 1 variant=52 attrs=wec
//quince:alias Buffer.prototype.writeUint8 Buffer.prototype.writeUInt8 attrs=wec
//quince:alias Buffer.prototype.writeUint16LE Buffer.prototype.writeUInt16LE attrs=wec
//quince:alias Buffer.prototype.writeUint16BE Buffer.prototype.writeUInt16BE attrs=wec
//quince:alias Buffer.prototype.writeUint32LE Buffer.prototype.writeUInt32LE attrs=wec
//quince:alias Buffer.prototype.writeUint32BE Buffer.prototype.writeUInt32BE attrs=wec
//quince:inline always
func WriteInteger(variant int32, this, value, offset Value) int32 {
	least, most := int64(0), int64(^uint64(0)>>spare(variant))
	if variant&signed != 0 {
		least, most = ^(most >> 1), most>>1
	}
	n := int64(value.Int())
	if !value.IsInt() || n < least || n > most {
		x := core.ToNumber(value)
		if x < float64(least) || x > float64(most) {
			refuseValue(core.Number(x), variant)
		}
		if n = 0; x == x {
			n = int64(x)
		}
	}
	return store(this, offset, variant, uint64(n))
}

//quince:cold
func refuseValue(value Value, variant int32) {
	core.Call3(intrinsic.Builtin("%refuseBufferValue%"), layout.Undefined, value, layout.Int(variant&sizeMask), layout.Bool(variant&signed != 0))
}

func checkSize(size Value) int32 {
	n, whole := core.AsInt32(size)
	if !whole || n < 1 || n > 6 {
		core.Call1(intrinsic.Builtin("%refuseBufferWidth%"), layout.Undefined, size)
	}
	return n
}

// ReadSized is ReadInteger with the size as an argument.
//
//quince:method Buffer.prototype.readUIntLE 2 variant=0 attrs=wec
//quince:method Buffer.prototype.readUIntBE 2 variant=32 attrs=wec
//quince:method Buffer.prototype.readIntLE 2 variant=16 attrs=wec
//quince:method Buffer.prototype.readIntBE 2 variant=48 attrs=wec
//quince:alias Buffer.prototype.readUintLE Buffer.prototype.readUIntLE attrs=wec
//quince:alias Buffer.prototype.readUintBE Buffer.prototype.readUIntBE attrs=wec
func ReadSized(variant int32, this, offset, size Value) Value {
	if offset == layout.Undefined {
		core.Call2(intrinsic.Builtin("%checkBufferOffset%"), layout.Undefined, offset, layout.Int(0))
	}
	return ReadInteger(variant+checkSize(size), this, offset)
}

// WriteSized is WriteInteger with the size as an argument.
//
//quince:method Buffer.prototype.writeUIntLE 3 variant=0 attrs=wec
//quince:method Buffer.prototype.writeUIntBE 3 variant=32 attrs=wec
//quince:method Buffer.prototype.writeIntLE 3 variant=16 attrs=wec
//quince:method Buffer.prototype.writeIntBE 3 variant=48 attrs=wec
//quince:alias Buffer.prototype.writeUintLE Buffer.prototype.writeUIntLE attrs=wec
//quince:alias Buffer.prototype.writeUintBE Buffer.prototype.writeUIntBE attrs=wec
func WriteSized(variant int32, this, value, offset, size Value) int32 {
	if variant += checkSize(size); offset == layout.Undefined {
		core.Call2(intrinsic.Builtin("%checkBufferOffset%"), layout.Undefined, offset, layout.Int(0))
	}
	return WriteInteger(variant, this, value, offset)
}

// ReadBigInt reads an integer of eight bytes.
//
//quince:method Buffer.prototype.readBigUInt64LE 0 variant=8 attrs=wec
//quince:method Buffer.prototype.readBigUInt64BE 0 variant=40 attrs=wec
//quince:method Buffer.prototype.readBigInt64LE 0 variant=24 attrs=wec
//quince:method Buffer.prototype.readBigInt64BE 0 variant=56 attrs=wec
//quince:alias Buffer.prototype.readBigUint64LE Buffer.prototype.readBigUInt64LE attrs=wec
//quince:alias Buffer.prototype.readBigUint64BE Buffer.prototype.readBigUInt64BE attrs=wec
func ReadBigInt(variant int32, this, offset Value) Value {
	bigint.Keep()
	return bigint.From64(load(field(this, offset, variant), variant), variant&signed != 0)
}

// WriteBigInt writes an integer of eight bytes.
//
//quince:method Buffer.prototype.writeBigUInt64LE 1 variant=8 attrs=wec
//quince:method Buffer.prototype.writeBigUInt64BE 1 variant=40 attrs=wec
//quince:method Buffer.prototype.writeBigInt64LE 1 variant=24 attrs=wec
//quince:method Buffer.prototype.writeBigInt64BE 1 variant=56 attrs=wec
//quince:alias Buffer.prototype.writeBigUint64LE Buffer.prototype.writeBigUInt64LE attrs=wec
//quince:alias Buffer.prototype.writeBigUint64BE Buffer.prototype.writeBigUInt64BE attrs=wec
func WriteBigInt(variant int32, this, value, offset Value) int32 {
	if !value.IsBigInt() {
		core.ThrowTypeError("Cannot mix BigInt and other types, use explicit conversions")
	}
	bits := bigint.To64(value)
	if !core.StrictEqual(value, bigint.From64(bits, variant&signed != 0)) {
		refuseValue(value, variant)
	}
	return store(this, offset, variant, bits)
}

// ReadFloat reads a number of four or eight bytes.
//
//quince:method Buffer.prototype.readFloatLE 0 variant=4 attrs=wec
//quince:method Buffer.prototype.readFloatBE 0 variant=36 attrs=wec
//quince:method Buffer.prototype.readDoubleLE 0 variant=8 attrs=wec
//quince:method Buffer.prototype.readDoubleBE 0 variant=40 attrs=wec
func ReadFloat(variant int32, this, offset Value) Value {
	bits := load(field(this, offset, variant), variant)
	if variant&sizeMask == 4 {
		return core.Canonical(float64(intrinsic.Float32From(uint32(bits >> 32))))
	}
	return core.Canonical(intrinsic.Float64From(bits))
}

// WriteFloat writes a number of four or eight bytes.
//
//quince:method Buffer.prototype.writeFloatLE 1 variant=4 attrs=wec
//quince:method Buffer.prototype.writeFloatBE 1 variant=36 attrs=wec
//quince:method Buffer.prototype.writeDoubleLE 1 variant=8 attrs=wec
//quince:method Buffer.prototype.writeDoubleBE 1 variant=40 attrs=wec
func WriteFloat(variant int32, this, value, offset Value) int32 {
	x := core.ToNumber(value)
	bits := intrinsic.Float64Bits(x)
	if variant&sizeMask == 4 {
		bits = uint64(intrinsic.Float32Bits(float32(x)))
	}
	return store(this, offset, variant, bits)
}
