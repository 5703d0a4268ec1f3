import os
import subprocess
import sys

import pytest

from smt.errors import InputError
from smt.evaluation.outcomes import outcome
from smt.evaluation.sentences import Sentence, everyday
from smt.jobs import translations
from smt.jobs.process import STOPPED, Process, Task
from smt.jobs.translations import MODELS_HELD, Job, Worker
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


def test_a_job_that_nobody_asks_after_leaves_the_queue(model, monkeypatch):
    monkeypatch.setattr(translations, "PATIENCE", 0)
    abandoned = Job(model, LONG_PLAN, everyday())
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
    worker = Worker()
    before = worker.translate(tiny_model, [(Settings(), *OTTER)])
    with pytest.raises(InputError, match=STOPPED):
        worker._process.call(os._exit, 1)
    assert worker.translate(tiny_model, [(Settings(), *OTTER)]) == before
    worker._process.stop()


def test_printing_does_not_spoil_the_answers():
    process = Process()
    assert process.call(os.write, 1, b"\n") == 1
    assert process.call(pow, 2, 5) == 32
    process.stop()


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
        assert server.communicate(timeout=60)[1] == b""


@pytest.fixture
def chores(tmp_path, monkeypatch):
    """Functions that another process can import."""
    (tmp_path / "chores.py").write_text(
        "import time\nfrom smt.errors import InputError\n"
        "def double(n, report): report('half'); return 2 * n\n"
        "def refuse(report): raise InputError('No.')\n"
        "def linger(report): report('begun'); time.sleep(600)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return __import__("chores")


def test_tasks_queue_report_fail_and_cancel(chores):
    slow = Task(chores.linger)
    while slow.progress != "begun" and not slow.done:
        slow.wait(0.02)
    double, refuse = Task(chores.double, 4), Task(chores.refuse)
    dropped, last = Task(chores.double, 5), Task(chores.double, 6)
    assert [task.ahead for task in (slow, double, refuse, dropped, last)] == [0, 1, 2, 3, 4]
    dropped.cancel()
    dropped.wait(60)
    assert (dropped.result, last.ahead) == (None, 3)
    slow.cancel()
    last.wait(60)
    assert double.result and refuse.error, "those who asked first were served first"
    assert (slow.done, slow.error) == (True, None)
    assert (double.progress, double.result, refuse.error) == ("half", 8, "No.")
