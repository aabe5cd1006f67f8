# The service with TLS and tokens. It needs the image and the secret of docs/deployment.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gliomaseg
spec:
  selector:
    matchLabels: {app: gliomaseg}
  template:
    metadata:
      labels: {app: gliomaseg}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      enableServiceLinks: false # they could set GLIOMASEG_PORT to a URL
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 130 # a little over --drain-seconds
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: gliomaseg
          image: gliomaseg:0.2.0 # put your registry's name in front
          args: [serve]
          env:
            - {name: GLIOMASEG_TLS_CERT, value: /credentials/server.crt}
            - {name: GLIOMASEG_TLS_KEY, value: /credentials/server.key}
            - {name: GLIOMASEG_TOKENS, value: /credentials/token}
            - {name: GLIOMASEG_MONITOR_HOST, value: 0.0.0.0}
            - {name: GLIOMASEG_HEALTH_PORT, value: "50052"}
            - {name: GLIOMASEG_METRICS_PORT, value: "9090"}
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: health, containerPort: 50052}
            - {name: metrics, containerPort: 9090}
          # The kubelet's gRPC probes have no TLS, hence the separate port.
          startupProbe:
            grpc: {port: 50052}
            periodSeconds: 2
            failureThreshold: 60
          readinessProbe:
            grpc: {port: 50052}
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            grpc: {port: 50052}
            periodSeconds: 20
            timeoutSeconds: 10
          resources:
            requests: {cpu: "2", memory: 8Gi}
            limits: {memory: 8Gi} # the network uses every core, or as many as a CPU limit allows
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: credentials, mountPath: /credentials, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: credentials
          secret: {secretName: gliomaseg, defaultMode: 288} # 0440
        - name: tmp
          emptyDir: {medium: Memory, sizeLimit: 2560Mi} # studies never reach the node's disk
---
# Headless, so that the name gives every replica's address and the client takes them in turn.
apiVersion: v1
kind: Service
metadata:
  name: gliomaseg
spec:
  clusterIP: None
  selector: {app: gliomaseg}
  ports:
    - {name: grpc, port: 50051}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gliomaseg
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gliomaseg}
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gliomaseg
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: gliomaseg}
