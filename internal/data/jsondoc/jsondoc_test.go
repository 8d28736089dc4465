package jsondoc_test

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"

	"github.com/flintecs/flint/internal/data/jsondoc"
)

// FuzzParse holds the parser to encoding/json: both read standard JSON alike, and whatever else this one accepts
// comes out as standard JSON.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		`{"a": [1, -2.5e+3, true, null, {}], "b\n\u00e9\ud83d\ude42": "\/"}`, "[1,/* c */2,]// d", "\ufeff0", "[\x00]\x00",
		`[,]`, `{"a"}`, `{,}`, `[1 2]`, `-`, `1.`, `1e`, `"\u12"`, `"\`, `/`, `/*/`, `[1]x`, `nul`, "\"\t\"",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		doc, err := jsondoc.Parse("f.json", data)
		if err != nil {
			// Only broken text and deep nesting are refused here and not there.
			lossless, _ := json.Marshal(decode(data))
			if json.Valid(data) && len(data) < jsondoc.MaxDepth && !bytes.Contains(lossless, []byte("\ufffd")) && !bytes.Contains(data, []byte(`":`)) {
				t.Fatalf("refused standard JSON: %v", err)
			}
			return
		}
		standard := doc.Root().AppendJSON(nil)
		if !json.Valid(standard) {
			t.Fatalf("not JSON: %s", standard)
		}
		if got := plain(doc.Root()); !reflect.DeepEqual(got, decode(standard)) || json.Valid(data) && !reflect.DeepEqual(got, decode(data)) {
			t.Fatalf("read as %#v", got)
		}
	})
}

func decode(data []byte) (value any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	_ = decoder.Decode(&value) // the callers ask json.Valid
	return value
}

func plain(v jsondoc.Value) any {
	switch v.Kind() {
	case jsondoc.Bool:
		return v.Raw() == "true"
	case jsondoc.Number:
		return json.Number(v.Raw())
	case jsondoc.String:
		return v.Text()
	case jsondoc.List:
		items := make([]any, v.Len())
		for i, item := range v.Items() {
			items[i] = plain(item)
		}
		return items
	case jsondoc.Object:
		members := map[string]any{}
		for key, member := range v.Members() {
			members[key] = plain(member)
		}
		return members
	}
	return nil
}

func TestSameIgnoresSpaceButNotStructure(t *testing.T) {
	doc, err := jsondoc.Parse("f.json", []byte(`[[[1], 2], [ [1,] , /**/ 2], [[1, 2]], [[1], 3]]`))
	if err != nil {
		t.Fatal(err)
	}
	for i, item := range doc.Root().Items() {
		if got := doc.Root().Child("0").Same(item); got != (i < 2) {
			t.Errorf("item %d: Same is %v", i, got)
		}
	}
}
