package listing

import (
	"strings"
	"testing"
)

func newClass(names string) *Class { return &Class{"test", strings.Split(names, "")} }

func (f *Function) set(r *Register) *Register {
	f.Emit("set %v", Out{r})
	return r
}

func (f *Function) copy(from, to *Register) { f.Emit("copy %v %v", from, Out{to}).Copy = true }

func TestAllocate(t *testing.T) {
	for name, test := range map[string]struct {
		emit func(f *Function, c *Class)
		want string
	}{
		"a dead name is used again": {func(f *Function, c *Class) {
			f.Emit("add %v %v %v", f.set(c.New()), f.set(c.New()), Out{c.New()})
		}, "set A;set B;add A B A"},
		"a value lasts round a loop": {func(f *Function, c *Class) {
			r := f.set(c.New())
			f.Emit("top:").Label = "top"
			f.Emit("use %v", r)
			f.set(c.New())
			f.Emit("again").Jump = "top"
		}, "set A;top:;use A;set B;again"},
		"a value is dead in a branch that stops": {func(f *Function, c *Class) {
			r := f.set(c.New())
			f.Emit("if").Jump = "else"
			f.set(c.New())
			f.Emit("return").Stops = true
			f.Emit("").Label = "else"
			f.Emit("use %v", r)
		}, "set A;if;set A;return;use A"},
		"a copy that changes keeps its own name": {func(f *Function, c *Class) {
			r, changed := f.set(c.New()), c.New()
			f.copy(r, changed)
			f.Emit("increase %v", InOut{changed})
			f.Emit("use %v %v", r, changed)
		}, "set A;copy A B;increase B;use A B"},
		"values are made in their group": {func(f *Function, c *Class) {
			second, first, pair := f.set(c.New()), f.set(c.New()), c.NewGroup(2)
			f.copy(first, pair[0])
			f.copy(second, pair[1])
			f.Emit("use %v %v", pair[0], pair[1])
		}, "set B;set A;use A B"},
		"a value twice in a group is copied once": {func(f *Function, c *Class) {
			r, pair := f.set(c.New()), c.NewGroup(2)
			f.copy(r, pair[0])
			f.copy(r, pair[1])
			f.Emit("use %v %v", pair[0], pair[1])
		}, "set A;copy A B;use A B"},
	} {
		var f Function
		test.emit(&f, newClass("ABC"))
		if err := f.Allocate(); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := strings.NewReplacer("\t", "", "\n", ";").Replace(f.String()); got != test.want+";" {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestErrors(t *testing.T) {
	var crowded, lost Function
	c := newClass("AB")
	crowded.Emit("use %v %v %v", crowded.set(c.New()), crowded.set(c.New()), crowded.set(c.New()))
	lost.Emit("jump").Jump = "nowhere"
	for want, f := range map[string]Function{"more than 2 test registers": crowded, "missing label nowhere": lost} {
		if err := f.Allocate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestConstantsAreShared(t *testing.T) {
	var d Data
	bytes := []byte{1, 2, 3, 4, 5, 6, 7, 8}
	const want = "DATA constant0<>+0(SB)/8, $0x0807060504030201\nGLOBL constant0<>(SB), RODATA|NOPTR, $8\n\n"
	if a, b := d.Constant(bytes), d.Constant(bytes); a != "constant0<>" || b != a || d.String() != want {
		t.Errorf("got %s, %s and\n%s", a, b, &d)
	}
}
