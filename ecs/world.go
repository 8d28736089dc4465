package ecs

import (
	"reflect"
	"runtime"
)

// The simulation's fixed rate.
const (
	TicksPerSecond = 60
	TickSeconds    = 1.0 / TicksPerSecond
)

// World holds entities, their components, and the systems that run on them.
type World struct {
	slots     []slot
	free      []uint32
	count     int
	lastOrder uint32

	// loops counts open loops and hooks, during which structural changes are deferred.
	loops int

	tables     []*table
	tableByKey map[tableKey]*table
	// ranked has the ordinary tables in rank order.
	ranked []*table
	// epoch changes when tables freeze or thaw, and restores when they are restored.
	epoch, restores uint64
	// arena has the memory that the last Rewind gave to components.
	arena arena
	// configs numbers the present set of configs, and lastConfigs is the greatest number so far.
	configs, lastConfigs uint64
	// moves counts the rows that have come or gone in any table, and the times that one has grown.
	moves uint64
	marks *markSet
	// unwatched takes the marks of the types that nothing watches.
	unwatched *marks
	// depth is the number of open overlays.
	depth int
	// newDepth is the overlay that new entities join. It is depth, except inside InOverlay.
	newDepth int
	// frozenAt is the tick in which the top overlay opened. It matters only within that tick.
	frozenAt uint64

	types    []*Type
	byGoType map[reflect.Type]*Type
	layouts  map[reflect.Type]*layout
	stores   []*store
	// settled is how many types there were when the last tick began. Their kinds can no longer change.
	settled int

	names    *Component[Name]
	parents  *Component[Parent]
	children *Component[Children]
	// staleParents still list children that were destroyed in one of the batches under way.
	staleParents []Entity
	batches      int

	relations  []*relation
	unlinkings []unlinking
	unlinking  bool

	// appeared counts the firings of the last tick.
	appeared int

	now       uint64
	random    Rand
	messenger Entity
	status    *Status
	factory   *factoryQueue
	prefabs   map[string]func(Entity) error
	// serving has the overrides of the instance that is being built.
	serving Firings
	// loading is set while a scene's entities come or go, which is no spawning.
	loading bool

	schedule schedule
	jobs     jobs
	host     host

	tracer  func(Note)
	onError []func(error)
	// earlyErrors were reported before the first tick, when a host may not be listening yet.
	earlyErrors []error
	onRestore   []func()
	onDestroy   []func(Entity)
	around      []*tickHook
	rescue      func(cause error)
}

// NewWorld makes an empty world whose schedule holds the three stock barriers
// and the two factories. The seed starts [World.Rand].
func NewWorld(seed uint64) *World {
	w := &World{
		slots:      make([]slot, 1), // The zero Entity's slot is never handed out.
		tableByKey: map[tableKey]*table{},
		byGoType:   map[reflect.Type]*Type{},
		layouts:    map[reflect.Type]*layout{},
		prefabs:    map[string]func(Entity) error{},
		random:     NewRand(seed),
		marks:      &markSet{},
		unwatched:  &marks{},
	}
	w.jobs.workers = runtime.GOMAXPROCS(0)
	for range firstOrdinaryTable {
		w.addTable(&table{})
	}
	w.messenger = w.newHandle()
	w.tables[messengerTable].entities = []Entity{w.messenger}
	w.slots[w.messenger.index].table = messengerTable

	w.initSchedule()
	w.names, w.parents, w.children = Of[Name](w), Of[Parent](w), Of[Children](w)
	Of[PrefabRef](w)
	Of[FieldPatch](w)
	w.status = ShareValue(w, Status{Changed: true}, KeepAlways)
	w.factory = ShareValue(w, factoryQueue{}, KeepAlways)
	RegisterSingleFire(w, FireRules[SystemReset]{Barrier: AfterBasic, Quiet: true})
	return w
}

// Now is the number of the tick that is running or ran last. The first is 1.
func (w *World) Now() uint64 { return w.now }

// Close runs every system's Destroy step, last system first, and disposes of
// the Messenger's collections.
func (w *World) Close() {
	w.schedule.mustBeIdle("Close")
	for i := len(w.schedule.systems) - 1; i >= 0; i-- {
		w.schedule.systems[i].destroy()
	}
	w.schedule.systems = nil
	for _, t := range w.types {
		t.dispose()
	}
}

// beginLoop holds structural changes back until the matching endLoop.
func (w *World) beginLoop() {
	if !w.jobs.running {
		w.loops++
	}
}

func (w *World) endLoop() {
	if w.jobs.running {
		return
	}
	w.loops--
	if w.loops == 0 && len(w.schedule.loopEnd.commands.list) > 0 {
		w.schedule.loopEnd.commands.play()
	}
}

// mustBeUnlocked panics if call, which cannot be queued, is made inside a loop.
func (w *World) mustBeUnlocked(call string) {
	if w.loops != 0 {
		panic("ecs: " + call + " was called inside a loop, hook or job; call it after the loop has ended")
	}
}
