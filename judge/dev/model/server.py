"""A real `judge serve` on loopback, with a clock that we set, and the requests that people send it."""

import base64
import contextlib
import html
import http.client
import json
import os
import re
import signal
import subprocess
import time
import urllib.parse
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from workspace import EPOCH, PASSWORD

Found = TypeVar('Found')


class Disagreement(Exception):
    pass


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Disagreement(complaint)


def eventually(look: Callable[[], Found | None], what: str) -> Found:
    deadline, pause = time.monotonic() + 300, 0.01
    while not (found := look()):
        require(time.monotonic() < deadline, f'this never came: {what}')
        time.sleep(pause := min(pause * 1.5, 1))
    return found


def hidden_fields(page: str, action: str) -> dict[str, str]:
    """What a browser would send with the page's form for this path."""
    form = re.search(f'<form[^>]* action="{action}".*?</form>', page, re.DOTALL)
    fields = re.findall('type="hidden" name="([^"]*)" value="([^"]*)"', form[0] if form else '')
    return {name: html.unescape(value) for name, value in fields}


def table(page: str, name: str) -> list[list[str]]:
    """The English text of each cell in the body of the table with this id."""
    page = re.sub('<span lang="zh">.*?</span>', '', page)
    body = re.search(f'<table id="{name}".*?<tbody>(.*?)</tbody>', page, re.DOTALL)
    return [[html.unescape(re.sub('<[^>]*>', '', cell)).strip() for cell in re.findall('<td.*?</td>', row)]
            for row in re.findall('<tr.*?</tr>', body[1] if body else '', re.DOTALL)]


@dataclass(frozen=True)
class Session:
    cookie: str
    token: str


@dataclass(frozen=True)
class Answer:
    status: int
    text: str


class Server:
    def __init__(self, judge: Path, folder: Path, sessions: dict[str, Session]) -> None:
        self.judge, self.folder, self.sessions = judge, folder, sessions
        self.process: subprocess.Popen[bytes] | None = None
        self.connection = http.client.HTTPConnection('127.0.0.1')
        self.ahead = round(EPOCH + 1800 - time.time())
        self.set_clock(0)

    def set_clock(self, hour: int) -> None:
        """To half past. It runs on from there, which a sequence is too short to notice."""
        (self.folder / 'clock.new').write_text(f'{self.ahead + 3600 * hour:+}\n')
        (self.folder / 'clock.new').replace(self.folder / 'clock')

    def tick(self, hour: int) -> None:
        """judge keeps times to the second, and people do not take two steps in one."""
        self.ahead += 1
        self.set_clock(hour)

    def start(self) -> None:
        # As in testing/fake_clock.cpp.
        clock = {'LD_PRELOAD': '/usr/$LIB/faketime/libfaketimeMT.so.1', 'FAKETIME_DONT_FAKE_MONOTONIC': '1',
                 'NO_FAKE_STAT': '1', 'FAKETIME_NO_CACHE': '1',
                 'FAKETIME_TIMESTAMP_FILE': str(self.folder / 'clock')}
        command = ['setpriv', '--pdeathsig=KILL', str(self.judge), 'serve', 'course.yaml', '--data', 'data',
                   '--listen', '127.0.0.1:0', '--jobs', '1', '--json']
        with (self.folder / 'log').open('ab') as log:
            self.process = subprocess.Popen(command, cwd=self.folder, env=os.environ | clock,
                                            stdout=subprocess.PIPE, stderr=log)
        announcement = b''
        for line in self.process.stdout or ():
            announcement += line
            with contextlib.suppress(json.JSONDecodeError):
                port = json.loads(announcement)['port']
                self.connection = http.client.HTTPConnection('127.0.0.1', port, timeout=300)
                return
        raise Disagreement(f'the server did not start: {(self.folder / "log").read_text()}')

    def stop(self, how: signal.Signals) -> None:
        self.connection.close()
        if self.process:
            with self.process as process:
                process.send_signal(how)
            # libfaketime removes these only in exit(), which a server does not call.
            for name in f'faketime_shm_{process.pid}', f'sem.faketime_sem_{process.pid}':
                Path('/dev/shm', name).unlink(missing_ok=True)
            self.process = None

    def send(self, path: str, headers: dict[str, str], body: str | None = None) -> Answer:
        self.connection.request('GET' if body is None else 'POST', path, body and body.encode(), headers)
        response = self.connection.getresponse()
        answer = Answer(response.status, response.read().decode())
        require(answer.status < 500, f'{path} gave {answer}')
        return answer

    def sign_in(self, username: str) -> None:
        self.connection.request('POST', '/login', f'username={username}&password={PASSWORD}')
        with self.connection.getresponse() as response:
            cookie = response.headers['set-cookie'].split(';')[0]
            response.read()
        page = self.send('/password', {'Cookie': cookie}).text
        self.sessions[username] = Session(cookie, hidden_fields(page, '/password')['token'])

    def get(self, path: str, username: str = 'teacher') -> str:
        return self.send(path, {'Cookie': self.sessions[username].cookie}).text

    def post(self, path: str, fields: dict[str, Any], username: str = 'teacher') -> Answer:
        session = self.sessions[username]
        return self.send(path, {'Cookie': session.cookie, 'X-Requested-With': 'model'},
                         urllib.parse.urlencode(fields | {'token': session.token}))

    def act(self, path: str, **fields: Any) -> None:
        """The teacher sends a form that must be taken."""
        answer = self.post(path, fields)
        require(answer.status == 200, f'{path} gave {answer}')

    def api(self, path: str, body: Any = None) -> Any:
        password = base64.b64encode(f'teacher:{PASSWORD}'.encode()).decode()
        answer = self.send(path, {'Authorization': f'Basic {password}'}, body and json.dumps(body))
        require(answer.status < 300, f'{path} gave {answer}')
        return json.loads(answer.text)

    def first_event(self, path: str, username: str) -> Any:
        """What an open page is told first."""
        with contextlib.closing(http.client.HTTPConnection('127.0.0.1', self.connection.port)) as stream:
            stream.request('GET', path, headers={'Cookie': self.sessions[username].cookie})
            return json.loads(next(line for line in stream.getresponse() if line.startswith(b'data:'))[5:])
