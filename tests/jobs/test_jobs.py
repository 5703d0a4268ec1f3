import os
import subprocess
import sys
import time

import psutil
import pytest

from benchmarks.held import held
from smt.errors import InputError
from smt.evaluation.outcomes import outcome
from smt.evaluation.sentences import Sentence, everyday
from smt.jobs import questions, worker
from smt.jobs.process import STOPPED
from smt.jobs.questions import Question, ask
from smt.jobs.scheduler import in_every_worker
from smt.jobs.tasks import Task
from smt.jobs.translations import Job
from smt.jobs.worker import MODELS_HELD, Worker
from smt.methods import run
from smt.settings import Settings

OTTER = [Sentence("The otter eats fish.")]
LONG_PLAN = [Settings(seed=seed) for seed in range(100)]


def finished(job):
    job.attend(120)
    assert job.progress == 1, job.error
    return job


def texts(job):
    return [[one.text for one in run] for run in job.runs.values()]


def test_the_worker_gives_what_this_process_would(model):
    plan, sentences = [Settings("words", 0.3, seed=4), Settings()], everyday()[:80]
    job = finished(Job(model, plan, sentences))
    assert texts(job) == [[outcome(model, s, one).text for one in sentences] for s in plan]


def test_each_job_gets_its_own_model_however_many_there_are(tiny_model):
    lengths = [-50.0, 50.0, -60.0, 60.0, -70.0][: MODELS_HELD + 2]
    models = [tiny_model.with_weights({"words": {"length": weight}}) for weight in lengths]
    for settings in (Settings("words"), Settings("words", seed=1)):
        jobs = [Job(model, [settings], OTTER) for model in models]
        for job in jobs:
            job.attend()
        scores = [finished(job).runs[settings][0].score for job in jobs]
        assert scores == [outcome(model, settings, OTTER[0]).score for model in models]
        assert len(set(scores)) == len(models)


def test_a_model_on_top_of_another_reaches_the_worker_whole(model, tiny_model):
    layered, sentences = tiny_model.on_top_of(model), [*OTTER, *everyday()[:3]]
    job = finished(Job(layered, [Settings()], sentences))
    expected = [outcome(layered, Settings(), one).score for one in sentences]
    assert [one.score for one in job.runs[Settings()]] == expected


def test_a_small_job_does_not_wait_for_a_large_one(model):
    large = Job(model, LONG_PLAN, everyday())
    large.attend()
    small = finished(Job(model, [Settings()], OTTER))
    assert large.running
    assert small.others == 1
    large.cancel()


def test_a_cancelled_job_stops_and_can_go_on(model):
    job = Job(model, LONG_PLAN[:40], OTTER)
    job.cancel()
    job.attend(120)
    assert (job.running, job.runs) == (False, {})
    job.resume()
    assert len(finished(job).runs) == 40


def test_a_job_that_nobody_asks_after_leaves_the_queue(model):
    abandoned = Job(model, LONG_PLAN, everyday())
    abandoned.patience = 0
    abandoned.attend()
    assert finished(Job(model, [Settings()], OTTER)).others == 0
    assert abandoned.running


def test_too_much_work_is_refused_before_any_is_done(model):
    with pytest.raises(InputError, match="the limit is 250,000"):
        Job(model, LONG_PLAN, everyday() * 2)


def test_a_bad_setting_ends_its_own_job_only(model):
    job = Job(model, [Settings(weights=(("charm", 1.0),))], OTTER)
    job.attend(120)
    assert "no weight 'charm'" in job.error
    assert texts(finished(Job(model, [Settings()], OTTER)))


def test_a_worker_that_died_is_started_again(tiny_model):
    mortal = Worker()
    before = mortal.call(outcome, tiny_model, Settings(), *OTTER)
    with pytest.raises(InputError, match=STOPPED):
        mortal.process.call(os._exit, 1)
    assert mortal.call(outcome, tiny_model, Settings(), *OTTER) == before
    mortal.stop()


def test_a_busy_worker_ends_when_its_server_is_killed(pytestconfig):
    script = """if True:
        import time, smt.jobs.process as jobs
        process = jobs.Process()
        print(process.call(abs, -1), flush=True)
        process.call(time.sleep, 600)"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": pytestconfig.rootpath}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as server:
        assert server.stdout.readline().strip() == b"1"
        server.kill()
        # The worker shares the server's standard error, which closes only when both have gone.
        assert b"Traceback" not in server.communicate(timeout=60)[1]


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def answered(question):
    question.attend(120)
    return question.answer()


def lingering_task():
    # A function that has no importable name is sent whole.
    task = Task(lambda report: report(os.getpid()) or time.sleep(600))
    until(lambda: task.progress)
    return task


def test_tasks_queue_report_fail_and_cancel():
    def twice(number, report):
        report("half")
        return 2 * number

    def no(report):
        raise InputError("No.")

    slow = lingering_task()
    double, refuse, dropped, last = Task(twice, 4), Task(no), Task(twice, 5), Task(twice, 6)
    assert [task.ahead for task in (slow, double, refuse, dropped, last)] == [0, 1, 2, 3, 4]
    dropped.cancel()
    assert (dropped.running, last.ahead) == (False, 3)
    slow.cancel()
    last.attend(60)
    assert double.result and refuse.error, "those who asked first were served first"
    assert (slow.running, slow.error, dropped.result) == (False, None, None)
    assert (double.progress, double.result, refuse.error) == ("half", 8, "No.")


def test_a_task_that_rests_loses_its_process_and_starts_again_when_attended():
    task = lingering_task()
    first = task.progress
    task.rest()
    until(lambda: not task.has_worker)
    assert task.running and not psutil.pid_exists(first)
    task.attend()
    until(lambda: task.progress)
    assert task.progress != first
    task.cancel()


def test_a_question_waits_behind_no_task_and_no_job(model, tiny_model):
    task, job = lingering_task(), Job(model, LONG_PLAN, everyday())
    job.attend()
    question = OTTER[0].english, Settings("hybrid")
    assert answered(ask(run, tiny_model, *question)) == run(tiny_model, *question)
    assert task.running and job.running
    task.cancel()
    job.cancel()


def test_a_call_that_nobody_waits_for_is_stopped(tiny_model):
    endless = Question(lambda model: time.sleep(600), tiny_model)
    endless.grace = 0
    while not endless.has_worker:
        endless.attend(0.02)
    endless.rest()
    until(lambda: not endless.has_worker)
    assert endless.running


def test_only_the_built_in_models_answers_are_shared_and_only_so_many(
    model, tiny_model, monkeypatch
):
    def asked(of, text="Tea."):
        return ask(run, of, text, Settings("greedy"))

    first = asked(model)
    assert asked(model) is first
    assert asked(tiny_model) is not asked(tiny_model)
    monkeypatch.setattr(questions, "MOST_SHARED", 1)
    second = asked(model, "Milk.")
    assert asked(model) is not first
    assert answered(second).source == "Milk."


def test_a_failure_is_told_and_not_shared(model):
    failed = ask(run, model, "Tea.", Settings("charm"))
    with pytest.raises(InputError, match="no method 'charm'"):
        answered(failed)
    assert ask(run, model, "Tea.", Settings("charm")) is not failed


def test_a_worker_forgets_texts_and_models_and_is_sent_them_again(tiny_model):
    def found():
        word = [*map(ord, "quenbyx")]
        return {one for future in in_every_worker(held, word) for one in future.result()}

    sentences = [Sentence("The zquenbyx eats fish.", "zquenbyx吃魚。")]
    before = texts(finished(Job(tiny_model, [Settings()], sentences)))
    assert "a model" in found() and len(found()) > 1
    in_every_worker(worker.forget)
    assert found() == set()
    assert texts(finished(Job(tiny_model, [Settings()], sentences))) == before


def test_a_worker_drops_a_model_that_is_no_longer_in_use(tiny_model):
    def count_held(model):
        return len(worker._models)

    own, passing = Worker(), tiny_model.with_weights({})
    try:
        assert [own.call(count_held, one) for one in (tiny_model, passing)] == [1, 2]
        del passing
        assert own.call(count_held, tiny_model) == 1
    finally:
        own.stop()
