"""Who is served, how solves take turns, and how the server stops."""

import asyncio
import gc
import json
import signal
import socket
import sys
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import numpy as np
import pytest
import uvicorn

import yahtzee_solver as ys
from served import Served
from terminals import at_a_terminal
from yahtzee_solver.engine import backward, work
from yahtzee_solver.engine.average import source
from yahtzee_solver.engine.monitor import current_monitor
from yahtzee_solver.web.server import queues
from yahtzee_solver.web.server.app import create_app


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def own_rules(bonus, base="yacht"):
    return {"house_rules": f"base = '{base}'\nupper_bonus = {bonus}"}


class HeldServer:
    """A server in this process, whose solves of house rules stand halfway until released."""

    def __init__(self, client):
        self.client, self.release = client, threading.Event()
        self.begun, self.stopped, self.tables = [], [], []

    def solve(self, rules, *arguments, solve=source.solve_values, **keywords):
        if rules.preset is None:
            self.begun.append(rules.upper_bonus)
            table = np.zeros(9)
            self.tables.append(weakref.ref(table))

            def stand_still():  # a real solve's frames hold its table in closures, as here
                current_monitor().during_solve("Solving", 0.5 + table[0])

            try:
                while not self.release.wait(0.01):
                    stand_still()
            except ys.YahtzeeError:
                self.stopped.append(rules.upper_bonus)
                raise
        return solve(rules, *arguments, **keywords)

    def post(self, route, **body):
        return self.client.post(f"/api/{route}", json=body)

    def progress(self):
        return self.client.get("/api/progress").json()

    def unanswered(self, bonus, base="yacht"):
        """Return the socket of a request for a new game. Closing it abandons the request."""
        body = json.dumps(own_rules(bonus, base))
        connection = socket.create_connection(("127.0.0.1", self.client.base_url.port))
        head = "POST /api/new HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json"
        connection.sendall(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        return connection


@pytest.fixture
def held(monkeypatch, empty_store):
    server = uvicorn.Server(uvicorn.Config(create_app(), log_level="warning", ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
            held = HeldServer(client)
            monkeypatch.setattr(source, "solve_values", held.solve)
            yield held
            held.release.set()
        server.should_exit = True
        thread.join()


def test_equal_work_is_shared_and_blocks_no_plain_advice(held):
    assert held.post("advice", record="12345").status_code == 200
    with ThreadPoolExecutor(45) as pool:  # more than the server has threads
        slow = [pool.submit(held.post, "new", **own_rules(1)) for _ in range(45)]
        try:
            until(lambda: held.progress()["solves"] == [{"title": "Solving", "done": 0.5}])
            assert held.post("advice", record="12345").json()["actions"]
            assert not any(request.done() for request in slow)
        finally:
            held.release.set()
        assert len({request.result().raise_for_status().text for request in slow}) == 1
    assert held.begun == [1]


@pytest.mark.slow
def test_work_that_nobody_waits_for_is_dropped(held):
    with held.unanswered(1) as first, held.unanswered(1), ExitStack() as others:
        until(lambda: held.begun)
        for bonus in range(2, 10):
            others.enter_context(held.unanswered(bonus))
        until(lambda: held.progress()["queued"] == 8)
        others.close()
        first.close()
        until(lambda: held.progress()["queued"] == 0)
        time.sleep(2 * queues._GRACE_SECONDS)
        assert not held.stopped  # one request still waits for it
    until(lambda: held.stopped)
    assert (held.begun, held.progress()) == ([1], {"solves": [], "queued": 0})


def test_a_dropped_solve_gives_its_memory_back_at_once(held):
    gc.disable()
    try:
        with held.unanswered(1):
            until(lambda: held.tables)
        until(lambda: held.stopped)
        until(lambda: held.tables[0]() is None)
    finally:
        gc.enable()


def test_a_later_solve_of_one_request_is_shared_too(held):
    held.release.set()
    record = f"rules\n{own_rules(1)['house_rules']}\nend\n12345"
    solve = held.solve

    def hold_the_second(rules, *arguments, **keywords):
        if arguments[2].extra_bonus:
            held.release.clear()
        return solve(rules, *arguments, **keywords)

    with pytest.MonkeyPatch.context() as patch, ThreadPoolExecutor(2) as pool:
        patch.setattr(source, "solve_values", hold_the_second)
        first = pool.submit(held.post, "advice", record=record)
        try:
            until(lambda: len(held.begun) == 2 and held.progress()["solves"])
            second = pool.submit(held.post, "advice", record=record)
            time.sleep(0.5)
            assert held.progress()["queued"] == 0
        finally:
            held.release.set()
        assert first.result().json() == second.result().json()


def test_the_queue_is_bounded(held):
    with ExitStack() as stack:
        for bonus in range(queues.MAX_QUEUED):
            stack.enter_context(held.unanswered(100 + bonus))
        until(lambda: (now := held.progress())["solves"] and now["queued"] == queues.MAX_QUEUED - 1)
        refused = held.post("new", **own_rules(1))
    assert (refused.status_code, "busy" in refused.json()["error"]) == (503, True)


def test_house_rules_hold_up_no_solve_of_a_built_in_game(held):
    with held.unanswered(1):
        until(lambda: held.begun)
        assert held.post("advice", record="rules generala\n12345", target=60).json()["actions"]
        assert held.progress()["solves"]


def test_a_long_solve_holds_up_no_shorter_one(held, monkeypatch):
    monkeypatch.setattr(work, "LARGE_CELLS", 300_000)
    with held.unanswered(1, base="basic"):
        until(lambda: held.begun)
        late = "rules yacht\ncard 1s=1,2s=2,3s=3,4s=4,5s=5,6s=6,4k=0,fh=0,ss=0\n12345"
        assert held.post("advice", record=late, target=60).json()["actions"]


def test_concurrent_house_rules_leave_no_file_and_stay_within_memory(
    held, empty_store, monkeypatch
):
    held.release.set()
    monkeypatch.setenv("YAHTZEE_TARGET_MB", "3")  # two of these tables, with the one on top
    with ThreadPoolExecutor(5) as pool:
        replies = pool.map(lambda bonus: held.post("new", **own_rules(bonus)), range(1, 6))
        assert len({reply.json()["expected_final"] for reply in replies}) == 5
    assert not empty_store.exists()
    first, last = held.begun[0], held.begun[-1]
    solves = len(held.begun)
    for bonus in (last, first):
        held.post("new", **own_rules(bonus))
    assert held.begun[solves:] == [first]


def test_a_monitor_stops_a_real_solve_and_no_other():
    run = queues._Run(queues.SolveQueues())

    def solve():
        run.is_dropped = True
        backward.run_solve([[(0, 1)]], lambda: max, "Solving", "cards")

    with pytest.raises(ys.YahtzeeError, match="stopped"):
        run(solve)
    assert ys.solve("generala").values.any()


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
        ({"Host": "[::1]:1"}, 200),
        ({"Host": "192.0.2.7:1", "Origin": "http://192.0.2.7:1"}, 200),
        ({"Host": f"{socket.gethostname()}.local"}, 200),
        ({"Origin": "https://proxy.example", "Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "other.example"}, 403),
        ({"Host": "localhost.other.example", "Origin": "http://localhost.other.example"}, 403),
    ],
)
def test_other_sites_are_refused(client, headers, status):
    headers = {"Content-Type": "text/plain", **headers}
    assert client.post("/api/load", content="12345", headers=headers).status_code == status


def test_a_phone_may_use_any_name_for_the_computer():
    async def status(arrived_at):
        app = create_app()

        async def arriving(scope, receive, send):
            await app(scope | {"server": (arrived_at, 80)}, receive, send)

        async with httpx.AsyncClient(transport=httpx.ASGITransport(arriving)) as phone:
            origin = {"Origin": "http://kitchen.home"}
            return (await phone.get("http://kitchen.home/api/rules", headers=origin)).status_code

    assert [asyncio.run(status(at)) for at in ("192.0.2.7", "::ffff:127.0.0.1")] == [200, 403]


def half_sent(port):
    connection = socket.create_connection(("127.0.0.1", port))
    connection.sendall(
        b"POST /api/load HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n123"
    )
    return connection


@pytest.mark.slow
def test_a_client_that_leaves_halfway_logs_nothing():
    served = Served()
    half_sent(served.port).close()
    for _ in range(2):
        httpx.get(served.address, trust_env=False).raise_for_status()
    assert served.stop() == ""


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="this computer has no IPv6")
@pytest.mark.slow
def test_listening_everywhere_includes_ipv4():
    served = Served("--host", "::")
    try:
        assert httpx.get(served.address, trust_env=False).status_code == 200
    finally:
        served.stop()


def test_a_port_in_use(client, refusal):
    assert "cannot listen" in refusal("serve", "--port", client.base_url.port)


@pytest.mark.slow
def test_one_ctrl_c_ends_the_server_during_a_long_solve_and_a_stalled_request():
    serve = [sys.executable, "-m", "yahtzee_solver", "serve", "--port", "0"]
    with at_a_terminal(serve) as (server, read_screen), ThreadPoolExecutor(2) as pool:
        url = httpx.URL(server.stdout.readline().split()[1] + "api/advice")
        replies = [
            pool.submit(httpx.post, url, json=question, timeout=60, trust_env=False)
            for question in (
                {"record": f"rules {r}\n12345", "target": 340} for r in ("yatzy", "official")
            )
        ]
        with half_sent(url.port):
            read_screen(until="Solving targets")
            progress = url.join("progress")
            until(lambda: httpx.get(progress, trust_env=False).json()["queued"])
            server.send_signal(signal.SIGINT)
            assert [reply.result().status_code for reply in replies] == [503, 503]
            assert "Traceback" not in read_screen()
            server.wait(30)
