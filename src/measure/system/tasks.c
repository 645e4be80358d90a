/* What top and pidstat say of the program, of its busiest thread, and of its neighbours. */
#include "measure/load.h"
#include "measure/steps.h"

/* The tasks of one name. A server's workers are one program. */
typedef struct {
    const char *name;
    Value figures[TASK_FIGURES];
    bool is_profiled; /* another capture names it, or one of its pids */
} Program;

typedef struct {
    Run *run;
    const char *profiled_name, *profiled_pids; /* or NULL */
    VEC(Program) programs;
    Map index;
    const Task *busiest_thread;
    Value thread_cpu;
} Tasks;

static void find_profiled(Tasks *tasks) {
    const Run *run = tasks->run;
    VEC_EACH(i, run->captures) {
        const Capture *capture = run->captures.at[i];
        if (!tasks->profiled_pids)
            tasks->profiled_pids = capture->pid;
        if (!tasks->profiled_name && !capture->pid)
            tasks->profiled_name = program_of(run->arena, capture->command);
    }
}

/* The kernel keeps 15 bytes of a name, and top ends one that it clips with a plus. */
static bool is_profiled(const Tasks *tasks, const Task *task) {
    enum { LONGEST_NAME = 15 };
    for (Str pids = str(tasks->profiled_pids); pids.size;)
        if (str_equal(str_field(&pids, ','), str(task->pid)))
            return true;
    Str name = str(task->name);
    Str profiled = str(tasks->profiled_name);
    if (str_last(name) == '+' && name.size > 1)
        return str_starts(profiled, str_head(name, name.size - 1));
    return profiled.size && str_equal(str_head(profiled, LONGEST_NAME), str_head(name, LONGEST_NAME));
}

static Program *program_named(Tasks *tasks, const char *name) {
    size_t place = map_get(&tasks->index, str(name));
    if (place != NOT_FOUND)
        return &tasks->programs.at[place];
    map_put(tasks->run->arena, &tasks->index, str(name), tasks->programs.count);
    Program *program = VEC_ADD(tasks->run->arena, tasks->programs);
    program->name = name;
    for (size_t i = 0; i < TASK_FIGURES; i++)
        program->figures[i] = value_at(MISSING, NULL);
    return program;
}

static Value mean_of(Arena *arena, const Load *load, const Task *task, TaskFigure figure) {
    if (!task->rows[figure])
        return value_at(MISSING, NULL);
    double reports = fmax((double)load->task_reports[figure], 1);
    Value mean = value_at(task->sums[figure] / reports, task->origins[figure]);
    if (reports > 1)
        value_derive(arena, &mean, "mean-of-reports", reports);
    return mean;
}

static void add_task(Tasks *tasks, const Load *load, const Task *task, const bool wanted[TASK_FIGURES]) {
    Arena *arena = tasks->run->arena;
    if (task->is_thread) {
        Value cpu = mean_of(arena, load, task, TASK_CPU);
        if (cpu.number > known_or(tasks->thread_cpu.number, 0)) {
            tasks->busiest_thread = task;
            tasks->thread_cpu = cpu;
        }
        return;
    }
    Program *program = program_named(tasks, task->name);
    program->is_profiled = program->is_profiled || is_profiled(tasks, task);
    for (TaskFigure i = 0; i < TASK_FIGURES; i++)
        if (wanted[i] && task->rows[i])
            value_add(arena, &program->figures[i], "sum-of-processes", mean_of(arena, load, task, i));
}

/* Two logs of one time are not added up: each figure comes from the log with the most reports of it. */
static bool gives_figure(const LoadLogs *logs, size_t place, TaskFigure figure) {
    size_t reports = load_of(logs->at[place])->task_reports[figure];
    VEC_EACH(i, *logs) {
        size_t others = load_of(logs->at[i])->task_reports[figure];
        if (others > reports || (others == reports && i < place))
            return false;
    }
    return true;
}

static const Program *busiest(const Tasks *tasks, const Program *except) {
    static const TaskFigure SIGNS[] = {TASK_CPU, TASK_WRITTEN, TASK_READ, TASK_SLEEPS, TASK_MINOR_FAULTS};
    for (size_t sign = 0; sign < COUNT_OF(SIGNS); sign++) {
        const Program *most = NULL;
        VEC_EACH(i, tasks->programs) {
            const Program *program = &tasks->programs.at[i];
            double least = most ? most->figures[SIGNS[sign]].number : 0;
            if (program != except && program->figures[SIGNS[sign]].number > least)
                most = program;
        }
        if (most)
            return most;
    }
    return NULL;
}

static const Origin *origin_of(const Program *program) {
    for (size_t i = 0; i < TASK_FIGURES; i++)
        if (program->figures[i].origin)
            return program->figures[i].origin;
    return NULL;
}

static void set_task(Facts *facts, const Program *program) {
    const Value *figures = program->figures;
    facts_set_text(facts, NAME("task.name"), program->name, origin_of(program));
    facts_set(facts, NAME("task.cpu"), figures[TASK_CPU]);
    facts_set(facts, NAME("task.user"), figures[TASK_USER]);
    facts_set(facts, NAME("task.kernel"), figures[TASK_KERNEL]);
    facts_set(facts, NAME("task.queued"), figures[TASK_QUEUED]);
    facts_set(facts, NAME("task.blocked"), figures[TASK_BLOCKED]);
    facts_set(facts, NAME("task.read"), figures[TASK_READ]);
    facts_set(facts, NAME("task.written"), figures[TASK_WRITTEN]);
    facts_set(facts, NAME("task.sleeps"), figures[TASK_SLEEPS]);
    facts_set(facts, NAME("task.preemptions"), figures[TASK_PREEMPTIONS]);
    facts_set(facts, NAME("task.minor_faults"), figures[TASK_MINOR_FAULTS]);
    facts_set(facts, NAME("task.major_faults"), figures[TASK_MAJOR_FAULTS]);
}

/* Where perf stat did not say how busy the program was, these logs do. */
static void set_busy_cpus(Run *run, const Program *program) {
    if (is_known(facts_get(run->facts, NAME("cpus_busy")).number))
        return;
    Value busy = program->figures[TASK_CPU];
    busy.number /= 100;
    value_derive(run->arena, &busy, "percent-to-cpus", MISSING);
    facts_set(run->facts, NAME("cpus_busy"), busy);
}

/* The program that the other captures are of; or else the one that the tool was told to watch. */
static const Program *find_program(const Tasks *tasks, bool is_of_one_process) {
    VEC_EACH(i, tasks->programs)
        if (tasks->programs.at[i].is_profiled)
            return &tasks->programs.at[i];
    bool is_another = tasks->profiled_name || tasks->profiled_pids;
    return is_of_one_process && !is_another && tasks->programs.count == 1 ? &tasks->programs.at[0] : NULL;
}

static void set_programs(const Tasks *tasks, bool is_of_one_process) {
    Run *run = tasks->run;
    const Program *program = find_program(tasks, is_of_one_process);
    const Program *other = busiest(tasks, program);
    if (program) {
        set_task(run->facts, program);
        set_busy_cpus(run, program);
        facts_set_number(run->facts, NAME("task.is_program"), 1, origin_of(program));
    } else if (other) {
        set_task(run->facts, other);
    }
    if (program && other) {
        facts_set_text(run->facts, NAME("neighbour.name"), other->name, origin_of(other));
        facts_set(run->facts, NAME("neighbour.cpu"), other->figures[TASK_CPU]);
    }
}

void measure_tasks(Run *run, const LoadLogs *logs) {
    Tasks tasks = {.run = run, .thread_cpu = value_at(MISSING, NULL)};
    bool is_of_one_process = false;
    VEC_EACH(i, *logs) {
        const Load *load = load_of(logs->at[i]);
        if (!load->tasks.count)
            continue;
        if (!tasks.programs.count)
            find_profiled(&tasks);
        run_use(run, logs->at[i]);
        is_of_one_process = is_of_one_process || load->is_of_one_process;
        bool wanted[TASK_FIGURES];
        for (TaskFigure figure = 0; figure < TASK_FIGURES; figure++)
            wanted[figure] = gives_figure(logs, i, figure);
        VEC_EACH(j, load->tasks)
            add_task(&tasks, load, &load->tasks.at[j], wanted);
    }
    set_programs(&tasks, is_of_one_process);
    if (tasks.busiest_thread) {
        facts_set_text(run->facts, NAME("thread.name"), tasks.busiest_thread->name, tasks.thread_cpu.origin);
        facts_set(run->facts, NAME("thread.cpu"), tasks.thread_cpu);
    }
}
