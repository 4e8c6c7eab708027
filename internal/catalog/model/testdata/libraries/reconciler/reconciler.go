package reconciler

import (
	"context"
	"net/http"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/config"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

type notifier struct{ client *http.Client }

func (n notifier) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	request, _ := http.NewRequestWithContext(ctx, "HEAD", "http://hooks.example", nil)
	_, err := n.client.Do(request) // want notimeout/fine
	return reconcile.Result{}, err
}

func Unbounded() {
	m, _ := manager.New(config.GetConfigOrDie(), manager.Options{})
	builder.ControllerManagedBy(m).Complete(notifier{&http.Client{}}) // want notimeout/client
	m.Start(context.Background())                                     // want notimeout/fine
}

func Bounded(m manager.Manager) {
	builder.ControllerManagedBy(m).Complete(notifier{&http.Client{Timeout: time.Second}})
	m.Start(context.Background()) // want notimeout/fine
}

type labeller struct{ client.Client }

func (l *labeller) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	var pod corev1.Pod
	if err := l.Get(ctx, request.NamespacedName, &pod); err != nil { // want notimeout/context `client.Client.Get can wait forever: the framework gives`
		return reconcile.Result{}, err
	}
	return reconcile.Result{}, l.Status().Update(ctx, &pod) // want notimeout/context
}

func ManagersClient() {
	m, _ := manager.New(config.GetConfigOrDie(), manager.Options{})
	builder.ControllerManagedBy(m).For(&corev1.Pod{}).Complete(&labeller{m.GetClient()})
}

type reaper struct{ client.Client }

func (r *reaper) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	return reconcile.Result{}, r.Delete(ctx, &corev1.Pod{}) // want notimeout/fine
}

func LimitOfTheManager() {
	var options manager.Options
	options.Controller.ReconciliationTimeout = time.Minute
	m, _ := manager.New(config.GetConfigOrDie(), options)
	builder.ControllerManagedBy(m).Named("reaper").Complete(&reaper{m.GetClient()})
}

func LimitOfTheController(m manager.Manager) {
	builder.ControllerManagedBy(m).WithOptions(controller.Options{ReconciliationTimeout: time.Minute}).Complete(notifier{&http.Client{}})
}

type sweeper struct{ client.Client }

func (s *sweeper) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	return reconcile.Result{}, s.Delete(ctx, &corev1.Pod{}) // want notimeout/unknown
}

func ClientOfItsOwn(newClient client.NewClientFunc) { // want call/none
	m, _ := manager.New(config.GetConfigOrDie(), manager.Options{NewClient: newClient})
	builder.ControllerManagedBy(m).Complete(&sweeper{m.GetClient()})
}

type evictor struct{ client.Client }

func (e *evictor) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	return reconcile.Result{}, e.Delete(ctx, &corev1.Pod{}) // want notimeout/context `the framework gives`
}

func WithoutBuilder() {
	m, _ := manager.New(config.GetConfigOrDie(), manager.Options{})
	controller.New("evictor", m, controller.Options{Reconciler: &evictor{m.GetClient()}})
	m.Start(context.Background()) // want notimeout/fine
}

func LimitWithoutBuilder(m manager.Manager) {
	controller.New("notifier", m, controller.Options{Reconciler: notifier{&http.Client{}}, ReconciliationTimeout: time.Minute})
}
