FROM python:3.11-slim AS build
RUN python -m venv /opt/nectarcup
WORKDIR /source
# The pinned packages come first, so that a change to the code does not install them again.
COPY requirements/run.txt requirements/
RUN /opt/nectarcup/bin/pip install --no-cache-dir --requirement requirements/run.txt
COPY . .
RUN /opt/nectarcup/bin/pip install --no-cache-dir --no-deps .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home nectarcup
# A new volume takes its owner and its mode from here.
RUN install --directory --owner=10001 --mode=700 /backups
COPY --from=build /opt/nectarcup /opt/nectarcup
ENV PATH=/opt/nectarcup/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
EXPOSE 8000
CMD ["nectarcup", "web", "--host", "0.0.0.0", "--port", "8000"]
