package ir

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"strconv"
	"testing"
)

// fill gives every exported field a value that is not zero, so that a field
// which the codec does not know shows as a difference.
func fill(v reflect.Value, r *rand.Rand) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), r)
	case reflect.Struct:
		for _, field := range v.Fields() {
			if field.CanSet() {
				fill(field, r)
			}
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fill(v.Index(0), r)
		fill(v.Index(1), r)
	case reflect.String:
		v.SetString("näme" + strconv.Itoa(r.IntN(20)))
	case reflect.Bool:
		v.SetBool(true)
	case reflect.Float64:
		v.SetFloat(-r.Float64())
	case reflect.Uint8, reflect.Uint16, reflect.Uint32:
		v.SetUint(1 + r.Uint64N(200))
	default:
		v.SetInt(-1 - r.Int64N(1<<20))
	}
}

func encodedUnit(t *testing.T) (Unit, []byte) {
	t.Helper()
	var u Unit
	fill(reflect.ValueOf(&u).Elem(), rand.New(rand.NewPCG(1, 2)))
	data, err := u.GobEncode()
	if err != nil {
		t.Fatal(err)
	}
	return u, data
}

func TestUnitSurvivesEncoding(t *testing.T) {
	want, data := encodedUnit(t)
	var got Unit
	if err := got.GobDecode(data); err != nil {
		t.Fatal(err)
	}
	if again, _ := got.GobEncode(); !bytes.Equal(again, data) {
		t.Errorf("a unit that is handed on unread is encoded differently")
	}
	for i, f := range got.Funcs {
		if !reflect.DeepEqual(f.Uses(), want.Funcs[i].Uses()) {
			t.Errorf("the packed %s uses other names than its body", f.Name)
		}
		f.unpack()
		f.packed = nil
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the decoded unit differs from the encoded one")
	}
}

func TestTruncatedUnitIsRefused(t *testing.T) {
	_, data := encodedUnit(t)
	for n := range len(data) {
		if new(Unit).GobDecode(data[:n]) == nil {
			t.Fatalf("the first %d of %d bytes were accepted", n, len(data))
		}
	}
}
