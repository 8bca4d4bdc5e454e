"""Stand-ins for unit tests."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from sayso.events import Decision


class FakeOllama(ThreadingHTTPServer):
    """Answers each chat with the next of `replies`: a text, or a function that misbehaves on the connection."""

    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.models = [{"name": "llama3.2:3b"}]
        self.replies, self.requests, self.headers, self.instalments = [], [], [], []
        self.renders = True
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    @property
    def prompt(self):
        return self.requests[-1]["messages"][-1]["content"]


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.headers.append(self.headers)
        self.begin()
        self.line(models=self.server.models)

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if request.get("_debug_render_only"):
            self.begin()
            prompt = "".join(f"[{message['content']}]" for message in request["messages"])
            return self.line(**({"_debug_info": {"rendered_template": prompt}} if self.server.renders else {}))
        if request.get("raw"):
            self.server.instalments.append(request["prompt"])
            self.begin()
            return self.line(response="", prompt_eval_duration=10**9)
        self.server.requests.append(request)
        if request.get("options", {}).get("num_predict", 1) == 1:
            reply = ""
        elif self.server.replies:
            reply = self.server.replies.pop(0)
        else:
            reply = json.dumps(request["format"]["enum"][0]) if "format" in request else "An answer."
        with contextlib.suppress(ConnectionError):
            if callable(reply):
                return reply(self)
            self.begin()
            for start in range(0, len(reply), 5):
                self.words(reply[start : start + 5])
            self.words("", done=True, done_reason="stop")
        return None

    def begin(self, status=200):
        self.send_response(status)
        self.end_headers()

    def line(self, **fields):
        self.wfile.write(json.dumps(fields).encode() + b"\n")

    def words(self, text, **fields):
        self.line(message={"role": "assistant", "content": text}, **fields)

    def log_message(self, *arguments):
        pass


class ScriptedView:
    """Answers each proposal with the next of `decisions`, or with yes."""

    def __init__(self, *decisions, clipboard=""):
        self.decisions, self.copied = list(decisions), clipboard
        self.events, self.proposals, self.opened = [], [], []

    def emit(self, event):
        self.events.append(event)

    def approve(self, proposal, cancel):
        self.proposals.append(proposal)
        decision = self.decisions.pop(0) if self.decisions else Decision(True)
        return decision(proposal) if callable(decision) else decision

    def open(self, path):
        self.opened.append(path)
        return True

    def clipboard(self):
        return self.copied
