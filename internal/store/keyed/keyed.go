// Package keyed stores plain data as CBOR (RFC 8949), which unlike JSON holds NaN and bytes that are not UTF-8.
// Each field goes under the key in its cbor or json tag, so types and fields can be renamed, added and moved.
package keyed

import (
	"math"

	"github.com/fxamacker/cbor/v2"
)

// Raw is a value that stays encoded, so that a fault in it spoils nothing around it.
type Raw = cbor.RawMessage

// The options are constant and valid, so neither can fail. Sorted keys give equal values equal bytes.
var (
	encoding, _ = cbor.EncOptions{Sort: cbor.SortBytewiseLexical}.EncMode()
	decoding, _ = cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid, MaxArrayElements: math.MaxInt32}.DecMode()
)

// Encode panics on a type that is not plain data, such as a function.
func Encode(value any) Raw {
	content, err := encoding.Marshal(value)
	if err != nil {
		panic(err)
	}
	return content
}

// Decode matches keys without regard to case. A field whose key is absent keeps its value, and an unknown key is
// passed over.
func Decode(content []byte, into any) error { return decoding.Unmarshal(content, into) }
