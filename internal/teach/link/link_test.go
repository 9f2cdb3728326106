package link

import (
	"reflect"
	"testing"

	"fpverify/internal/verdict"
	"fpverify/semantics"
)

// A switch that a link dropped would give the page another verdict than the command.
func TestALinkCarriesEverySwitch(t *testing.T) {
	for field := range reflect.TypeFor[semantics.Config]().Fields() {
		var config semantics.Config
		switch value := reflect.ValueOf(&config).Elem().FieldByIndex(field.Index); value.Kind() {
		case reflect.Bool:
			value.SetBool(true)
		case reflect.Int:
			value.SetInt(3)
		default:
			continue
		}
		if read, err := Apply(Switches(verdict.Options{Config: config}), verdict.Options{}); err != nil || !reflect.DeepEqual(read.Config, config) {
			t.Errorf("%s needs a row in settings: it reads back as %+v, %v", field.Name, read, err)
		}
	}
}

func TestOtherSwitchesAreRefused(t *testing.T) {
	for _, word := range []string{"--solver=z3", "--unroll=0", "--unroll=many", "--unroll=9999", "unroll"} {
		if _, err := Apply([]string{word}, verdict.Options{}); err == nil {
			t.Errorf("%s is taken", word)
		}
	}
}
