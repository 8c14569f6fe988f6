import asyncio

from gomoku_site.serving import background_tasks


def test_a_stop_lets_the_parts_of_a_job_clean_up_and_ends_stray_tasks(monkeypatch):
    monkeypatch.setattr(background_tasks, "_tasks", {})
    cleaned_up = []

    async def part(running):
        try:
            running.set()
            await asyncio.Event().wait()
        finally:
            # As the relay does, when it closes its connections.
            await asyncio.to_thread(str)
            cleaned_up.append(True)

    async def start_and_stop():
        running = asyncio.Event()

        async def job():
            async with asyncio.TaskGroup() as parts:
                parts.create_task(part(running))
                parts.create_task(asyncio.Event().wait())
                await asyncio.Event().wait()

        background_tasks.start(asyncio.get_running_loop(), job)
        stray = asyncio.create_task(asyncio.Event().wait())
        await running.wait()
        await background_tasks.cancel_everything()
        assert stray.cancelled()

    # The order in which a set yields the tasks differs from one run to the next.
    for _ in range(20):
        asyncio.run(start_and_stop())
        background_tasks._tasks.clear()
    assert len(cleaned_up) == 20
